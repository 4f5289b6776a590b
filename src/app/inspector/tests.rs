use super::fields::describe;
use super::{Spot, nearest};
use crate::model::camera::{Camera, Look};
use crate::model::data::Data;
use crate::model::geometry::{Circle, Collider, Space, Vec2};

#[test]
fn a_click_picks_the_nearest_centre_in_reach_also_across_an_edge() {
    let space = Space { width: 1000.0, height: 1000.0, wrap: true };
    let spot = |id, x, radius| Spot {
        id,
        collider: Circle { at: Vec2::new(x, 500.0), radius }.into(),
        camera: Camera::default(),
    };
    let spots = [spot(1, 300.0, 100.0), spot(2, 350.0, 0.0), spot(3, 995.0, 20.0)];
    let click = |x| nearest(&spots, space, Vec2::new(x, 500.0), 10.0);
    assert_eq!([click(355.0), click(380.0), click(10.0), click(600.0)], [Some(2), Some(1), Some(3), None]);
}

#[test]
fn a_click_goes_through_the_camera_and_by_the_box() {
    let space = Space { width: 1000.0, height: 1000.0, wrap: false };
    let at = Vec2::new(3000.0, 0.0);
    let camera = Camera::new(space, Look { at: Some(at), zoom: 2.0, angle: std::f64::consts::FRAC_PI_2 });
    let spots = [Spot { id: 1, collider: Collider::boxed(at, Vec2::new(200.0, 20.0)), camera }];
    let click = |(x, y)| nearest(&spots, space, Vec2::new(x, y), 10.0).is_some();
    assert_eq!([(529.0, 690.0), (531.0, 500.0), (500.0, 711.0)].map(click), [true, false, false]);
}

#[test]
fn fields_read_as_lua_and_a_huge_table_is_cut_short() {
    let list = |count: i64| Data::Table((1..=count).map(|index| (Data::Integer(index), Data::Flyer(7))).collect());
    let text = |text: &str| Data::Text(text.into());
    let table =
        Data::Table(vec![(Data::Integer(5), Data::Number(0.5)), (text("a"), text("x\n")), (text("b"), list(2))]);
    assert_eq!(describe(&table), r#"{[5]=0.500, a="x\n", b={#7, #7}}"#);
    assert_eq!(describe(&Data::Vector(Vec2::new(1.26, 1e300))), "(1.3, 1.00e300)");
    assert!(describe(&list(100_000)).len() < 100);
}
