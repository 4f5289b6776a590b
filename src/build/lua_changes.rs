//! The lines that we change in Lua's sources as we compile them. The build fails if one no longer fits.

/// Replaces the one `old` in `file` by `new`, in which `$OLD` stands for `old`.
#[derive(Debug)]
pub struct Replacement {
    pub file: &'static str,
    pub old: &'static str,
    pub new: &'static str,
}

const fn change(file: &'static str, old: &'static str, new: &'static str) -> Replacement {
    Replacement { file, old, new }
}

/// What Lua knows of the host. It is the start of the allocator's data: `LuaLink` in `script/vm/core.rs`.
/// The eight bytes before each object hold its serial number or, before a string, the address of the link.
const LINK: &str = "
struct lua_State;
typedef struct flyers_Link {
  long long work;
  double (*power)(double, double);
  double (*shown)(double);
  void (*roots)(struct flyers_Link *, int, void (*)(void *, void *), void *);
  void (*stop)(struct lua_State *);
} flyers_Link;
#define flyers_link(L) ((flyers_Link *)G(L)->ud)
#define flyers_link_of(s) (*(flyers_Link **)((char *)(s) - 8))
#define flyers_serial(block) (*(unsigned long long *)((char *)(block) - 8))
#define luai_makeseed(L) 0x5eedu
#define luai_numpow(L,a,b) ((b) == 2 ? (a)*(a) : flyers_link(L)->power(a,b))
$OLD";

#[rustfmt::skip]
pub const CHANGES: &[Replacement] = &[
    change("luaconf.h", "/*\n** Local configuration.", LINK),

    // With a count hook set, Lua calls a function before every instruction, which halves its speed. Instead we count
    // down in `trap`, the variable that it tests anyway, and keep the count in the thread across calls. The hook is set
    // with an empty mask, and runs at exactly the instructions where Lua's own count hook would.
    change("ldebug.c", "if (func == NULL || mask == 0) {", "if (func == NULL) {"),
    change("lvm.c", "#define savepc(L)\t(ci->u.l.savedpc = pc)", "#define savepc(_) (ci->u.l.savedpc = pc, L->hookcount = trap)"),
    change("lvm.c", "(trap = ci->u.l.trap)", "(trap = L->hookcount, updatebase(ci))"),
    change("lvm.c", "pc += GETARG_sJ(i) + e; updatetrap(ci);", "pc += GETARG_sJ(i) + e;"),
    change("lvm.c", "updatetrap(ci);  /* allows a signal to break the loop */", ""),
    change("lvm.c", "if (l_unlikely(trap)) {  /* stack reallocation or hooks? */", "if (l_unlikely(--trap == 0)) {"),
    change("lvm.c", "trap = luaG_traceexec(L, pc);", "trap = flyers_call_hook(L, pc);"),
    change("lvm.c", "  trap = L->hookmask;", "
  trap = L->hookcount;
  if (l_unlikely(ci_func(ci)->p->is_vararg) && ci->u.l.savedpc == ci_func(ci)->p->code) trap++;"),
    change("lvm.c", "  if (l_unlikely(trap))\n    trap = luaG_tracecall(L);", ""),
    change("lvm.c", "if (l_unlikely(trap)) {  /* previous \"Protect\" updated trap */", "if (0) {"),
    change("lvm.c", "          return;  /* end this frame */", "{ L->hookcount = trap; return; }"),
    change("lvm.c", "void luaV_execute (lua_State *L, CallInfo *ci) {", "
#if defined(__GNUC__)
__attribute__((noinline, cold))
#endif
static int flyers_call_hook (lua_State *L, const Instruction *pc) {
  L->ci->u.l.savedpc = pc + 1;
  resethookcount(L);
  if (!isIT(*pc)) L->top.p = L->ci->top.p;
  luaD_hook(L, LUA_HOOKCOUNT, -1, 0, 0);
  return L->hookcount;
}
$OLD"),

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

    // Compiled Lua is not checked as it loads, so it could do anything.
    change("ldo.c", "checkmode(L, p->mode, \"binary\");", "checkmode(L, \"t\", \"binary\");"),

    // The host has roots of its own; see `script/vm/roots.rs`.
    change("lgc.c", "static lu_mem atomic (lua_State *L) {", "
static void flyers_mark (void *g, void *o) { markobject((global_State *)g, (GCObject *)o); }
$OLD"),
    change("lgc.c", "  markmt(g);  /* mark global metatables */",
        "$OLD flyers_link(L)->roots(flyers_link(L), g->gckind == KGC_GEN, flyers_mark, g);"),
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

    // A game must be the same on every platform. So the order of `next` follows serial numbers instead of addresses,
    // NaN has one spelling, and sizes are those of a 64-bit Linux.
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
#define luaL_checknumber(L,arg) link_of(L)->shown(luaL_checknumber(L,arg))
#define pay(ms,n) { if (l_unlikely(((ms)->link->work -= (n)) < 0)) (ms)->link->stop((ms)->L); }"),
    change("lstrlib.c", "case 'l': *size = sizeof(long);", "case 'l': *size = 8;"),
    change("lstrlib.c", "case 'L': *size = sizeof(long);", "case 'L': *size = 8;"),
    change("lstrlib.c", "case 'T': *size = sizeof(size_t);", "case 'T': *size = 8;"),
    change("lstrlib.c", "getnumlimit(h, fmt, sizeof(size_t))", "getnumlimit(h, fmt, 8)"),
    change("luaconf.h", "((int)(16 * sizeof(void*) * sizeof(lua_Number)))", "1024"),

    // Loops in C run no instructions, so they pay in work, of which a unit is about a nanosecond. Pattern matching
    // stops as soon as the work runs out; the others are short enough to leave that to the hook.
    change("lstrlib.c", "typedef struct MatchState {", "$OLD flyers_Link *link;"),
    change("lstrlib.c", "  ms->L = L;\n  ms->src_init = s;", "$OLD ms->link = link_of(L);"),
    change("lstrlib.c", "  if (p != ms->p_end) {  /* end of pattern? */", "pay(ms, 12); $OLD"),
    change("lstrlib.c", "      } while (*p != ']');", "$OLD ms->link->work -= p - set;"),
    change("lstrlib.c", "static const char *classend (MatchState *ms, const char *p) {", "$OLD const char *set = p;"),
    change("lstrlib.c", "    int c = uchar(*s);\n    switch (*p) {", "pay(ms, 1 + (ep - p) / 4); $OLD"),
    change("lstrlib.c", "    while (++s < ms->src_end) {", "$OLD pay(ms, 1);"),
    change("lstrlib.c", "  len = ms->capture[l].len;", "$OLD pay(ms, ms->capture[l].len / 32);"),
    change("lstrlib.c", "  const char *news = lua_tolstring(L, 3, &l);", "$OLD pay(ms, l / 8);"),
    change("lstrlib.c", "static const char *lmemfind (", "static const char *lmemfind (MatchState *ms, "),
    change("lstrlib.c", "      init++;   /* 1st char is already checked */", "$OLD pay(ms, 4 + (init - s1 + l2) / 32);"),
    change("lstrlib.c", "    return NULL;  /* not found */", "pay(ms, l1 / 32); $OLD"),
    change("lstrlib.c", "    const char *s2 = lmemfind(", "
    MatchState ms; prepstate(&ms, L, s, ls, p, lp); pay(&ms, lp / 8);
    const char *s2 = lmemfind(&ms, "),
    change("ltable.c", "  for (; i < asize; i++) {  /* try first array part */", "$OLD flyers_link(L)->work--;"),
    change("ltable.c", "cast_int(i) < sizenode(t); i++) {  /* hash part */", "$OLD flyers_link(L)->work--;"),
    change("ltm.c", "  for (i = 0; i < wanted && i < nextra; i++)", "flyers_link(L)->work -= wanted; $OLD"),
    change("lstring.c", "  return (a == b) ||", "if (a != b && len == b->u.lnglen) flyers_link_of(a)->work -= len / 32; $OLD"),
    change("lvm.c", "    int temp = strcoll(s1, s2);", "$OLD flyers_link_of(ts1)->work -= 2 + (rl1 < rl2 ? rl1 : rl2) / 64;"),
    change("lvm.c", "    TString *st = tsvalue(obj);\n    return (luaO_str2num", "flyers_link_of(tsvalue(obj))->work -= tsslen(tsvalue(obj)) / 2; $OLD"),
    change("lapi.c", "  size_t sz = luaO_str2num(s, s2v(L->top.p));", "$OLD flyers_link(L)->work -= strlen(s) / 2;"),
];
