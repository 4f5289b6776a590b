//! How large the window is when it opens.

use crate::model::display::Point;

/// A smaller game is enlarged to fit this.
const USUAL_SIZE: Point = [1024.0, 768.0];
const LEAST_SIZE: Point = [512.0, 384.0];
/// How much of the monitor the first window may take, leaving room for its frame and the task bar.
const MONITOR_SHARE: f32 = 0.88;

/// The size of the first window for a game of size `game`, in proportion and inside the monitor.
pub fn first_size(game: Point, monitor: Option<Point>) -> Point {
    let fit = |room: Point| (room[0] / game[0]).min(room[1] / game[1]);
    let most = monitor.map(fit).filter(|scale| *scale > 0.0).map_or(f32::INFINITY, |scale| scale * MONITOR_SHARE);
    let scale = fit(USUAL_SIZE).max(1.0).min(most);
    game.map(|side| (side * scale).round().max(1.0))
}

/// How small a window that opens at size `first` may be made. The menus can still be read at this size.
pub fn least_size(first: Point) -> Point {
    [first[0].min(LEAST_SIZE[0]), first[1].min(LEAST_SIZE[1])]
}

#[cfg(test)]
mod tests {
    use super::first_size;

    #[test]
    fn the_first_window_is_the_size_of_the_game_where_that_fits() {
        assert_eq!(first_size([1280.0, 720.0], Some([1920.0, 1080.0])), [1280.0, 720.0]);
        assert_eq!(first_size([1280.0, 720.0], None), [1280.0, 720.0]);
        assert_eq!(first_size([1280.0, 720.0], Some([0.0, 0.0])), [1280.0, 720.0]);
    }

    #[test]
    fn the_first_window_shrinks_to_a_small_monitor_and_grows_for_a_small_game() {
        assert_eq!(first_size([1024.0, 768.0], Some([1366.0, 768.0])), [901.0, 676.0]);
        assert_eq!(first_size([320.0, 240.0], Some([1920.0, 1080.0])), [1024.0, 768.0]);
    }
}
