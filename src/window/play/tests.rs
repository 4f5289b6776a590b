use std::sync::{Arc, mpsc};

use super::reel::{MOST_BYTES, Reel};
use super::worker::Worker;
use crate::model::color::Color;
use crate::model::display::{DisplayList, Figure, Image};

fn scene_of(image: &Arc<Image>) -> Arc<DisplayList> {
    let mut list = DisplayList::new([1.0; 2]);
    list.push(Figure::Sprite { image: image.clone(), at: [0.0; 2], scale: 1.0 }, Color::WHITE);
    Arc::new(list)
}

#[test]
fn the_reel_keeps_every_third_cycle_of_the_last_ten_seconds() {
    let mut reel = Reel::default();
    (0..900).for_each(|cycle| reel.add(&Arc::new(DisplayList::new([cycle as f32, 1.0]))));
    let kept: Vec<usize> = reel.frames().iter().map(|frame| frame.size[0] as usize).collect();
    assert_eq!(kept, (300..900).step_by(3).collect::<Vec<_>>());
}

#[test]
fn the_reel_gets_shorter_rather_than_larger_but_a_shared_image_counts_once() {
    let image = || Arc::new(Image { rgba: vec![0; MOST_BYTES / 4], ..Image::default() });
    let (mut fresh, mut shared, same) = (Reel::default(), Reel::default(), image());
    for _ in 0..30 {
        fresh.add(&scene_of(&image()));
        shared.add(&scene_of(&same));
    }
    assert_eq!((fresh.frames().len(), shared.frames().len()), (3, 10));
}

#[test]
fn a_slow_writer_skips_to_the_newest_value_and_a_flush_waits_for_it() {
    let ((began, begins), (written, writes)) = (mpsc::channel(), mpsc::channel());
    let (hold, held) = mpsc::channel::<()>();
    let worker = Worker::start(move |value: &u32| {
        began.send(()).unwrap();
        let _ = held.recv();
        written.send(*value).is_ok()
    });
    worker.send(1);
    begins.recv().unwrap();
    (2..=5).for_each(|value| worker.send(value));
    drop(hold);
    worker.flush();
    assert_eq!(writes.try_iter().collect::<Vec<_>>(), [1, 5]);
}

#[test]
fn a_write_that_failed_is_tried_again_on_the_way_out() {
    let (tried, tries) = mpsc::channel();
    let mut disk_is_full = true;
    let worker = Worker::start(move |value: &u32| {
        tried.send(*value).unwrap();
        !std::mem::take(&mut disk_is_full)
    });
    worker.send(7);
    (0..3).for_each(|_| worker.flush());
    assert_eq!(tries.try_iter().collect::<Vec<_>>(), [7, 7]);
}
