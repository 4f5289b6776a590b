/* What the host assumes of how Lua's structures lie in memory. */

#include "ldebug.h"
#include "lfunc.h"
#include "lgc.h"
#include "lopcodes.h"
#include "lparser.h"
#include "lstate.h"

#define ASSERT(name, condition) typedef char name[(condition) ? 1 : -1]

/* The sizes that `flyers.h` and `changes/everywhere.rs` give as figures. */
ASSERT(values, sizeof(TValue) == 16 && sizeof(StackValue) == 16 && sizeof(Node) == 24);
ASSERT(objects, flyers_sizeof(Table) == 56 && flyers_sizeof(UpVal) == 40 && flyers_sizeof(Proto) == 128);
ASSERT(names, flyers_sizeof(LocVar) == 16 && flyers_sizeof(Upvaldesc) == 16 && flyers_sizeof(TString *) == 8);
ASSERT(parser, flyers_sizeof(Labeldesc) == 24 && flyers_sizeof(Vardesc) == 24);
ASSERT(threads, flyers_sizeof(CallInfo) == 64 && LUA_EXTRASPACE + sizeof(lua_State) <= 208);
ASSERT(headers, offsetof(TString, contents) <= 24 && udatamemoffset(0) <= 32 && udatamemoffset(1) <= 56);
ASSERT(closures, offsetof(CClosure, upvalue) <= 32 && offsetof(LClosure, upvals) <= 32);

/* What `script/vm/lines.rs` reads of an instruction and of a function's lines. */
ASSERT(instructions, sizeof(Instruction) == 4 && POS_OP == 0 && POS_A == 7 && POS_B == 16 && SIZE_B == 8);
ASSERT(lines, sizeof(AbsLineInfo) == 2 * sizeof(int) && offsetof(AbsLineInfo, pc) == 0);

/* `check` in `script/vm/layout.rs` compares these with its own, in this order. */
const size_t flyers_layout[] = {
  LUA_VNIL, LUA_VFALSE, LUA_VTRUE, LUA_VNUMINT, LUA_VNUMFLT, ctb(LUA_VSHRSTR), ctb(LUA_VLNGSTR), ctb(LUA_VTABLE),
  ctb(LUA_VLCL), LUA_VLCF, ctb(LUA_VCCL), ctb(LUA_VTHREAD), BIT_ISCOLLECTABLE, bitmask(BLACKBIT), BITRAS,

  sizeof(TValue), offsetof(TValue, value_), offsetof(TValue, tt_),
  offsetof(GCObject, next), offsetof(GCObject, tt),
  offsetof(TString, shrlen), offsetof(TString, hash), offsetof(TString, u.lnglen), offsetof(TString, contents),
  sizeof(Node), offsetof(Node, u.value_), offsetof(Node, u.tt_), offsetof(Node, u.key_tt), offsetof(Node, u.next),
  offsetof(Node, u.key_val),
  flyers_sizeof(Table), sizeof(Table), offsetof(Table, next), offsetof(Table, tt), offsetof(Table, marked),
  offsetof(Table, flags), offsetof(Table, lsizenode), offsetof(Table, alimit), offsetof(Table, array),
  offsetof(Table, node), offsetof(Table, lastfree), offsetof(Table, metatable), offsetof(Table, gclist),
  offsetof(CClosure, nupvalues), offsetof(CClosure, upvalue),
  udatamemoffset(0),
  offsetof(CallInfo, func), offsetof(CallInfo, u.l.savedpc),
  offsetof(LClosure, p),
  offsetof(Proto, is_vararg), offsetof(Proto, sizecode), offsetof(Proto, sizep), offsetof(Proto, sizeabslineinfo),
  offsetof(Proto, linedefined), offsetof(Proto, code), offsetof(Proto, p), offsetof(Proto, lineinfo),
  offsetof(Proto, abslineinfo), offsetof(Proto, source),
  OP_TAILCALL, OP_RETURN, OP_RETURN1, (unsigned char)ABSLINEINFO,
  offsetof(global_State, ud), offsetof(global_State, GCdebt), offsetof(global_State, currentwhite),
  offsetof(global_State, allgc),
  offsetof(lua_State, top), offsetof(lua_State, l_G), offsetof(lua_State, ci),
  sizeof(flyers_Link), offsetof(flyers_Link, work), offsetof(flyers_Link, other_work),
  offsetof(flyers_Link, other_count), offsetof(flyers_Link, in_host_lua), offsetof(flyers_Link, every_loop_pays),
  offsetof(flyers_Link, power), offsetof(flyers_Link, shown), offsetof(flyers_Link, roots), offsetof(flyers_Link, stop),
  offsetof(flyers_Link, note_refusal),
};

const size_t flyers_layout_length = sizeof(flyers_layout) / sizeof(size_t);
