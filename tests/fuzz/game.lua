-- Calls every host function with wrong and extreme values, chosen by the seed.
return { wrap = true, keys = { fire = { "space" } } }
