-- Added by the fuzzer with any fields at all, which the host then reads.
local Victim = { within = { victim = 5 } }

function Victim:interact_with_victim() end

function Victim:draw() end

return Victim
