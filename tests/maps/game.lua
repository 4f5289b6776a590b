-- An empty game, in which the tests load its maps.
return { size = { 64, 40 }, effects = false, coins = { empty = function() end } }
