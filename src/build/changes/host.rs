//! What the host needs of Lua: a count of the scripts' instructions, roots of its own, and only source text.

use super::{Replacement, change};

#[rustfmt::skip]
pub const CHANGES: &[Replacement] = &[
    change("luaconf.h", "/*\n** Local configuration.", "#include \"flyers.h\"\n$OLD"),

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
    change("lvm.c", "if (l_unlikely(trap)) {  /* previous \"Protect\" updated trap */", "if (0) {"),
    change("lvm.c", "          return;  /* end this frame */", "{ L->hookcount = trap; flyers_switch_to(L, began_in_host_lua); return; }"),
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

    // The host's own Lua has a count and work of its own, so that changing it does not move where a script's budget
    // ends. A function is the host's if it was compiled on that account. A script pays a fixed price to call one.
    change("lobject.h", "  lu_byte maxstacksize;", "$OLD lu_byte is_hosts;"),
    change("lfunc.c", "  f->maxstacksize = 0;", "$OLD f->is_hosts = cast_byte(flyers_link(L)->in_host_lua);"),
    change("lvm.c", "  int trap;\n", "$OLD int began_in_host_lua = flyers_link(L)->in_host_lua;\n"),
    change("lvm.c", "  if (l_unlikely(trap))\n    trap = luaG_tracecall(L);", "
  if (l_unlikely(cl->p->is_hosts != flyers_link(L)->in_host_lua)) {
    int starts = pc == cl->p->code, uncounted = starts && cl->p->is_vararg;
    L->hookcount = trap - uncounted;
    if (starts && cl->p->is_hosts) flyers_owe(L, 300);
    flyers_switch(L);
    trap = L->hookcount + uncounted;
  }"),
    change("ldo.c", "int luaD_rawrunprotected (lua_State *L, Pfunc f, void *ud) {", "
void flyers_switch (lua_State *L) {
  flyers_Link *link = flyers_link(L);
  long long work = link->work;
  int count = L->hookcount;
  link->work = link->other_work; link->other_work = work;
  L->hookcount = link->other_count; link->other_count = count;
  link->in_host_lua = !link->in_host_lua;
}
$OLD int began_in_host_lua = flyers_link(L)->in_host_lua;"),
    change("ldo.c", "  L->nCcalls = oldnCcalls;", "$OLD flyers_switch_to(L, began_in_host_lua);"),

    // Lua calls no message handler when it is refused memory, so the line would be lost.
    change("ldo.c", "  if (L->errorJmp) {", "if (errcode == LUA_ERRMEM) flyers_link(L)->note_refusal(L); $OLD"),

    // Compiled Lua is not checked as it loads, so it could do anything.
    change("ldo.c", "checkmode(L, p->mode, \"binary\");", "checkmode(L, \"t\", \"binary\");"),

    // The host has roots of its own; see `script/vm/roots.rs`.
    change("lgc.c", "static lu_mem atomic (lua_State *L) {", "
static void flyers_mark (void *g, void *o) { markobject((global_State *)g, (GCObject *)o); }
$OLD"),
    change("lgc.c", "  markmt(g);  /* mark global metatables */",
        "$OLD flyers_link(L)->roots(flyers_link(L), g->gckind == KGC_GEN, flyers_mark, g);"),
];
