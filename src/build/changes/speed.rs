//! Changes that make a crowded cycle quicker, and change no result. Add no more.

use super::{Replacement, change};

#[rustfmt::skip]
pub const CHANGES: &[Replacement] = &[
    // Reading a field takes a quarter of a crowded cycle. Flyers of one kind are laid out alike, so each name among a
    // function's constants remembers, in a byte of padding, the node where it was last found. What is inherited from
    // an `__index` table is looked up in place too. Neither changes any result.
    change("lvm.c", "#define vmdispatch(o)\tswitch(o)", "
static const TValue flyers_absent = {ABSTKEYCONSTANT};
l_sinline const TValue *flyers_search (Table *t, TString *key, lu_byte *hint) {
  Node *n = gnode(t, lmod(key->hash, sizenode(t)));
  for (; !keyisshrstr(n) || keystrval(n) != key; n += gnext(n))
    if (gnext(n) == 0) return &flyers_absent;
  if (hint) *hint = cast_byte(n - t->node);
  return gval(n);
}
l_sinline const TValue *flyers_field (Table *t, TValue *name) {
  lu_byte *hint = (lu_byte *)name + offsetof(TValue, tt_) + 1;
  Node *n = gnode(t, lmod(*hint, sizenode(t)));
  if (l_likely(keyisshrstr(n) && keystrval(n) == tsvalue(name))) return gval(n);
  return flyers_search(t, tsvalue(name), hint);
}
l_sinline int flyers_inherit (lua_State *L, const TValue *from, TValue *name, StkId to) {
  const TValue *found;
  if (!ttistable(from) || !ttisshrstring(name) || hvalue(from)->metatable == NULL) return 0;
  found = flyers_search(hvalue(from)->metatable, G(L)->tmname[TM_INDEX], NULL);
  if (!ttistable(found) || isempty(found = flyers_field(hvalue(found), name))) return 0;
  setobj2s(L, to, found);
  return 1;
}
#define by_rb(t,key) flyers_field(t, rb)
#define by_rc(t,key) flyers_field(t, rc)
#define by_any(t,key) (ttisshrstring(rc) ? flyers_field(t, rc) : luaH_getstr(t, key))
$OLD"),
    change("lvm.c", "upval, key, slot, luaH_getshortstr)) {\n          setobj2s", "upval, key, slot, by_rc)) { setobj2s"),
    change("lvm.c", "rb, key, slot, luaH_getshortstr)) {\n          setobj2s(L, ra, slot);\n        }\n        else",
        "rb, key, slot, by_rc)) { setobj2s(L, ra, slot); } else if (!flyers_inherit(L, rb, rc, ra))"),
    change("lvm.c", "rb, key, slot, luaH_getstr)) {\n          setobj2s(L, ra, slot);\n        }\n        else",
        "rb, key, slot, by_any)) { setobj2s(L, ra, slot); } else if (!flyers_inherit(L, rb, rc, ra))"),
    change("lvm.c", "s2v(ra), key, slot, luaH_getshortstr)", "s2v(ra), key, slot, by_rb)"),

    // A crowded cycle calls tens of thousands of handlers. This is `lua_pcall` with its five layers made one.
    change("ldo.c", "int luaD_pcall (lua_State *L, Pfunc func, void *u,", "
int flyers_call_handler (lua_State *L, StkId func) {
  CallInfo *old_ci = L->ci;
  lu_byte old_allowhook = L->allowhook;
  l_uint32 old_calls = L->nCcalls;
  ptrdiff_t old_top = savestack(L, func), old_errfunc = L->errfunc;
  struct lua_longjmp jump;
  jump.status = LUA_OK;
  jump.previous = L->errorJmp;
  L->errorJmp = &jump;
  L->errfunc = savestack(L, func - 1);
  LUAI_TRY(L, &jump, ccall(L, func, 0, nyci););
  L->errorJmp = jump.previous;
  L->nCcalls = old_calls;
  if (l_unlikely(jump.status != LUA_OK)) {
    flyers_switch_to(L, 0);
    L->ci = old_ci;
    L->allowhook = old_allowhook;
    jump.status = luaD_closeprotected(L, old_top, jump.status);
    luaD_seterrorobj(L, jump.status, restorestack(L, old_top));
    luaD_shrinkstack(L);
  }
  L->errfunc = old_errfunc;
  return jump.status;
}
$OLD"),

    // Most young tables are vectors, which point to nothing young and so need no turn on the gray list.
    change("lgc.c", "static void reallymarkobject (global_State *g, GCObject *o) {", "
#define flyers_settled(n) (!isempty(gval(n)) && !iscollectable(gval(n)) && !keyiswhite(n))
$OLD
  if (o->tt == LUA_VTABLE && !isold(o)) {
    Table *t = gco2t(o);
    if (t->lsizenode == 1 && t->alimit == 0 && t->metatable != NULL && !iswhite(t->metatable) &&
        flyers_settled(gnode(t, 0)) && flyers_settled(gnode(t, 1))) { set2black(o); return; }
  }"),
    change("ltable.c", "  luaM_freearray(L, t->array, luaH_realasize(t));", "if (t->array != NULL) $OLD"),
];
