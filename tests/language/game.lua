-- A game with no rules, for the tests of the language. `lib` imitates the shapes of well-known class libraries.
return { coins = { empty = function() end } }
