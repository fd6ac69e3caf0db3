-- The training input of the feedback section: a sieve, word counts, objects and recursion.
local composite, primes = {}, 0
for n = 2, 120000 do
    if not composite[n] then
        primes = primes + 1
        for multiple = n * n, 120000, n do composite[multiple] = true end
    end
end

local words, counts, distinct = {}, {}, 0
for i = 1, 20000 do words[i] = "w" .. i * 7919 % 1009 end
for word in table.concat(words, " "):gmatch("%w+") do counts[word] = (counts[word] or 0) + 1 end
for _ in pairs(counts) do distinct = distinct + 1 end
table.sort(words)

local Point = {}
Point.__index = Point
function Point.new(x, y) return setmetatable({ x = x, y = y }, Point) end
function Point:moved(dx, dy) return Point.new(self.x + dx, self.y - dy) end
function Point:length() return math.sqrt(self.x * self.x + self.y * self.y) end
local point, travelled = Point.new(0.5, 0.5), 0
for i = 1, 40000 do
    point = point:moved(i % 3 - 1, i % 5 / 2 - 1)
    travelled = travelled + point:length()
end

local function fibonacci(n)
    if n < 2 then return n end
    return fibonacci(n - 1) + fibonacci(n - 2)
end

print(primes, distinct, words[1], travelled, fibonacci(24))
