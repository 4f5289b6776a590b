-- Game clocks for any number of players. Times are whole milliseconds, and the caller says what time it is.
return {
  Match = require "lib.clock.match",
  format = require("lib.clock.text").format,
}
