/* The stock Lua. It runs the program on its standard input as `src/script/vm/stock_tests.rs` does, and prints its log. */

#define LUA_CORE
#define LUA_LIB
#define lvm_c
#define ltable_c
#include "lapi.c"
#include "lcode.c"
#include "lctype.c"
#include "ldebug.c"
#include "ldo.c"
#include "ldump.c"
#include "lfunc.c"
#include "lgc.c"
#include "llex.c"
#include "lmem.c"
#include "lobject.c"
#include "lopcodes.c"
#include "lparser.c"
#include "lstate.c"
#include "lstring.c"
#include "ltable.c"
#include "ltm.c"
#include "lundump.c"
#include "lvm.c"
#include "lzio.c"

#include "lauxlib.c"
#include "lbaselib.c"
#include "lcorolib.c"
#include "lmathlib.c"
#include "lstrlib.c"
#include "ltablib.c"
#include "lutf8lib.c"

static int thousands_left;

static void count (lua_State *L, lua_Debug *ar) {
  if (--thousands_left >= 0) return;
  lua_sethook(L, count, LUA_MASKCOUNT, 1);
  lua_pushboolean(L, 0);
  lua_error(L);
}

int main (void) {
  static char text[1 << 20];
  lua_State *L = luaL_newstate();
  luaL_requiref(L, "_G", luaopen_base, 1);
  luaL_requiref(L, "coroutine", luaopen_coroutine, 1);
  luaL_requiref(L, "math", luaopen_math, 1);
  luaL_requiref(L, "string", luaopen_string, 1);
  luaL_requiref(L, "table", luaopen_table, 1);
  luaL_requiref(L, "utf8", luaopen_utf8, 1);
  lua_settop(L, 0);
  luaL_loadbuffer(L, text, fread(text, 1, sizeof text, stdin), "=program");
  lua_call(L, 0, 2);
  for (int call = 0; call < 3; call++) {
    thousands_left = 20;
    lua_sethook(L, count, LUA_MASKCOUNT, 1000);
    lua_pushvalue(L, 1);
    lua_pcall(L, 0, 0, 0);
    lua_settop(L, 2);
  }
  for (int line = 1; lua_geti(L, 2, line) == LUA_TSTRING; line++, lua_pop(L, 1)) {
    fwrite(lua_tostring(L, -1), 1, lua_rawlen(L, -1), stdout);
    putchar('\n');
  }
}
