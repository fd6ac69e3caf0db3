/* The interpreter of Lua. */
#include "../inputs.h"

#include <lauxlib.h>
#include <lualib.h>

static const char SCRIPT[] =
    "local rounds, total = ..., 0 "
    "math.randomseed(1) "
    "local function tree(depth) "
    "  if depth == 0 then return {} end "
    "  return {tree(depth - 1), tree(depth - 1)} "
    "end "
    "local function size(node) return node[1] and 1 + size(node[1]) + size(node[2]) or 1 end "
    "for _ = 1, rounds do "
    "  total = total + size(tree(9)) "
    "  local words, counts = {}, {} "
    "  for i = 1, 500 do words[i] = string.format('w%x', math.random(300)) end "
    "  for word in table.concat(words, ' '):gmatch('%w+') do counts[word] = (counts[word] or 0) + "
    "1 end "
    "  table.sort(words, function (a, b) return counts[a] < counts[b] end) "
    "  local composite = {} "
    "  for n = 2, 4000 do "
    "    if not composite[n] then "
    "      total = total + math.sqrt(n) "
    "      for multiple = n * n, 4000, n do composite[multiple] = true end "
    "    end "
    "  end "
    "end "
    "print(total)";

int main(int argc, char **argv)
{
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    require(luaL_loadstring(state, SCRIPT) == LUA_OK, "compiling");
    lua_pushinteger(state, amount_of_work(argc, argv));
    lua_call(state, 1, 0);
    lua_close(state);
    return 0;
}
