//! Changes that make a game the same on every platform, and in every locale.

use super::{Replacement, change};

const ASCII: &str = "
#define isalnum flyers_isalnum
#define isalpha flyers_isalpha
#define iscntrl flyers_iscntrl
#define isdigit flyers_isdigit
#define isgraph flyers_isgraph
#define islower flyers_islower
#define ispunct flyers_ispunct
#define isspace flyers_isspace
#define isupper flyers_isupper
#define isxdigit flyers_isxdigit
#define tolower flyers_tolower
#define toupper flyers_toupper";

#[rustfmt::skip]
pub const CHANGES: &[Replacement] = &[
    // The order of `next` follows serial numbers instead of addresses, and NaN has one spelling.
    change("ltable.c", "return hashpointer(t, f);", "(void)f; return gnode(t, 0);"),
    change("ltable.c", "return hashpointer(t, o);",
        "return hashmod(t, cast_uint(flyers_serial(o->tt == LUA_VTHREAD ? lua_getextraspace(o) : o)));"),
    change("lobject.c", "  int len = tostringbuff(obj, buff);\n  setsvalue(", "
  if (ttisfloat(obj)) chgfltvalue(obj, flyers_link(L)->shown(fltvalue(obj)));
$OLD"),
    change("lobject.c", "setfltvalue(&num, cast_num(va_arg(argp, l_uacNumber)));",
        "setfltvalue(&num, flyers_link(L)->shown(va_arg(argp, l_uacNumber)));"),
    change("lstrlib.c", "#include \"lualib.h\"", "$OLD
static flyers_Link *link_of (lua_State *L) { void *link; lua_getallocf(L, &link); return (flyers_Link *)link; }
#define luaL_checknumber(L,arg) link_of(L)->shown(luaL_checknumber(L,arg))"),

    // Letters are those of ASCII, strings are in the order of their bytes, and a number has a dot.
    change("lstrlib.c", "#include <ctype.h>", ASCII),
    change("lbaselib.c", "#include <ctype.h>", ASCII),
    change("lvm.c", "strcoll(s1, s2);", "strcmp(s1, s2);"),
    change("lobject.c", "static int tostringbuff (TValue *obj, char *buff) {", "
void flyers_use_dot (char *number, int length) {
  char *point = memchr(number, lua_getlocaledecpoint(), length);
  if (point) *point = '.';
}
$OLD"),
    change("lobject.c", "    len = lua_number2str(buff, MAXNUMBER2STR, fltvalue(obj));", "$OLD flyers_use_dot(buff, len);"),
    change("lobject.c", "buff[len++] = lua_getlocaledecpoint();", "buff[len++] = '.';"),
    change("lobject.c", "  if (mode == 'n')", "if (mode == 'n' || strchr(s, ','))"),
    change("lstrlib.c", "luaL_checknumber(L, arg));\n          break;", "luaL_checknumber(L, arg)); flyers_use_dot(buff, nb); break;"),
    change("lstrlib.c", "nb = l_sprintf(buff, maxitem, form, (LUAI_UACNUMBER)n);", "$OLD flyers_use_dot(buff, nb);"),

    // A position in a string has 64 bits even where a size has 32.
    change("lstrlib.c", "  if (pos > 0)\n    return (size_t)pos;", "if (pos > (lua_Integer)len) return len + 1 + (pos - 1 > (lua_Integer)len); $OLD"),
    change("lstrlib.c", "size_t len = (size_t)unpackint(", "lua_Unsigned len = (lua_Unsigned)unpackint("),
    change("lutf8lib.c", "0u - (size_t)pos > len", "0u - (lua_Unsigned)pos > len"),

    // Sizes are those of a 64-bit Linux, in `string.pack` and in memory.
    change("lstrlib.c", "case 'l': *size = sizeof(long);", "case 'l': *size = 8;"),
    change("lstrlib.c", "case 'L': *size = sizeof(long);", "case 'L': *size = 8;"),
    change("lstrlib.c", "case 'T': *size = sizeof(size_t);", "case 'T': *size = 8;"),
    change("lstrlib.c", "getnumlimit(h, fmt, sizeof(size_t))", "getnumlimit(h, fmt, 8)"),
    change("luaconf.h", "((int)(16 * sizeof(void*) * sizeof(lua_Number)))", "1024"),
    change("lmem.h", "luaM_free_(L, (b), sizeof(*(b)))", "luaM_free_(L, (b), flyers_sizeof(*(b)))"),
    change("lmem.h", "(n)*sizeof(*(b)))", "(n)*flyers_sizeof(*(b)))"),
    change("lmem.h", "luaM_malloc_(L, sizeof(t), 0)", "luaM_malloc_(L, flyers_sizeof(t), 0)"),
    change("lmem.h", "(n)*sizeof(t), 0)", "(n)*flyers_sizeof(t), 0)"),
    change("lmem.h", "&(size),sizeof(t),", "&(size),flyers_sizeof(t),"),
    change("lmem.h", "cast_sizet(oldn) * sizeof(t)", "cast_sizet(oldn) * flyers_sizeof(t)"),
    change("lmem.h", "cast_sizet(n) * sizeof(t)", "cast_sizet(n) * flyers_sizeof(t)"),
    change("lmem.h", "fs, sizeof(t))", "fs, flyers_sizeof(t))"),
    change("ltable.c", "sizeof(Table)", "flyers_sizeof(Table)"),
    change("lfunc.c", "    GCObject *o = luaC_newobj(L, LUA_VUPVAL, sizeof(UpVal));", "GCObject *o = luaC_newobj(L, LUA_VUPVAL, flyers_sizeof(UpVal));"),
    change("lfunc.c", "LUA_VUPVAL, sizeof(UpVal)", "LUA_VUPVAL, flyers_sizeof(UpVal)"),
    change("lfunc.c", "sizeof(Proto)", "flyers_sizeof(Proto)"),
    change("lstate.c", "sizeof(LX)", "flyers_sizeof(LX)"),
    change("lstring.h", "offsetof(TString, contents)", "24"),
    change("lfunc.h", "offsetof(CClosure, upvalue)", "32"),
    change("lfunc.h", "offsetof(LClosure, upvals)", "32"),
    change("lfunc.h", "sizeof(TValue *)", "8"),
    change("lobject.h", "(udatamemoffset(nuv) + (nb))", "(((nuv) == 0 ? 32 : 40 + 16 * (nuv)) + (nb))"),
    change("lauxlib.c", "sizeof(UBox)", "(sizeof(UBox) < 16 ? 16 : sizeof(UBox))"),
    change("lstrlib.c", "sizeof(GMatchState)", "(sizeof(GMatchState) < 584 ? 584 : sizeof(GMatchState))"),
];
