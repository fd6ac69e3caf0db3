-- The measured input of the feedback section: queens, edit distances, a search tree and a report.
local function queens(size, row, columns)
    if row > size then return 1 end
    local found = 0
    for column = 1, size do
        local free = true
        for earlier = 1, row - 1 do
            local gap = columns[earlier] - column
            if gap == 0 or math.abs(gap) == row - earlier then
                free = false
                break
            end
        end
        if free then
            columns[row] = column
            found = found + queens(size, row + 1, columns)
        end
    end
    return found
end

local function distance(a, b)
    local above = {}
    for j = 0, #b do above[j] = j end
    for i = 1, #a do
        local row = { [0] = i }
        for j = 1, #b do
            local change = a:byte(i) == b:byte(j) and 0 or 1
            row[j] = math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + change)
        end
        above = row
    end
    return above[#b]
end

local function insert(node, key)
    if not node then return { key = key } end
    if key < node.key then node.left = insert(node.left, key) else node.right = insert(node.right, key) end
    return node
end

local function list(node, lines)
    if node then
        list(node.left, lines)
        lines[#lines + 1] = string.format("key %d", node.key)
        list(node.right, lines)
    end
    return lines
end

local root, seed = nil, 1
for _ = 1, 15000 do
    seed = seed * 48271 % 2147483647
    root = insert(root, seed)
end
local lines, edits = list(root, {}), 0
for i = 2, 500 do edits = edits + distance(lines[i - 1], lines[i]) end
local _, digits = table.concat(lines, "\n"):gsub("%d+", "<%0>")

print(queens(8, 1, {}), edits, digits)
