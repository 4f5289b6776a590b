-- The samples of a link and of stored changes were made for these files, so their lines must stay.
return {
  id = "remixable",
  title = "Remixable",
  size = { 400, 300 },
  keys = { fire = { "space" } },
  coins = {
    play = function(fleets)
      fleets:add("ship")
    end,
  },
}
