-- Times lib.dungeon: `flyers run tests/bench/dungeon --frames 100 --profile` gives a line to each size.
return {
  title = "Dungeon benchmark",
  start = "both",
  coins = {
    both = function(fleets)
      fleets:add("usual")
      fleets:add("tenfold")
    end,
  },
}
