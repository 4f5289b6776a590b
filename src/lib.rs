//! Flyers: a desktop arcade whose every game object is a Lua script.

mod audio;

mod model;

mod raster;

mod disk;

mod window;
