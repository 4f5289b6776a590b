//! Loops in C run no instructions, so they pay in work, of which a unit is about a nanosecond. `flyers.h` has the ways to
//! pay. What is taken from `work` directly is taken under every revision of the rules, and those figures cannot change.

use super::{Replacement, change};

#[rustfmt::skip]
pub const CHANGES: &[Replacement] = &[
    change("ldo.c", "l_noret luaD_throw (lua_State *L, int errcode) {", "
void flyers_pay (lua_State *L, long long work) {
  flyers_Link *link = flyers_link(L);
  if (link->every_loop_pays && (link->work -= work) < 0) link->stop(L);
}
$OLD"),

    // Patterns.
    change("lstrlib.c", "typedef struct MatchState {", "
#define pay(ms,n) { if (l_unlikely(((ms)->link->work -= (n) << (ms)->link->every_loop_pays) < 0)) (ms)->link->stop((ms)->L); }
$OLD flyers_Link *link;"),
    change("lstrlib.c", "  ms->L = L;\n  ms->src_init = s;", "$OLD ms->link = link_of(L);"),
    change("lstrlib.c", "  if (p != ms->p_end) {  /* end of pattern? */", "pay(ms, 12); $OLD"),
    change("lstrlib.c", "      } while (*p != ']');", "$OLD ms->link->work -= p - set;"),
    change("lstrlib.c", "static const char *classend (MatchState *ms, const char *p) {", "$OLD const char *set = p;"),
    change("lstrlib.c", "    int c = uchar(*s);\n    switch (*p) {", "pay(ms, 1 + ms->link->every_loop_pays + (ep - p) / 4); $OLD"),
    change("lstrlib.c", "    while (++s < ms->src_end) {", "$OLD pay(ms, 1);"),
    change("lstrlib.c", "  len = ms->capture[l].len;", "$OLD pay(ms, ms->capture[l].len / 32);"),
    change("lstrlib.c", "  const char *news = lua_tolstring(L, 3, &l);", "$OLD pay(ms, l / 8);"),
    change("lstrlib.c", "static const char *lmemfind (", "static const char *lmemfind (MatchState *ms, "),
    change("lstrlib.c", "      init++;   /* 1st char is already checked */", "$OLD pay(ms, 4 + (init - s1 + l2) / 32);"),
    change("lstrlib.c", "    return NULL;  /* not found */", "pay(ms, l1 / 32); $OLD"),
    change("lstrlib.c", "    const char *s2 = lmemfind(", "
    MatchState ms; prepstate(&ms, L, s, ls, p, lp); pay(&ms, lp / 8);
    const char *s2 = lmemfind(&ms, "),

    // `next`, `...`, and comparing and converting strings.
    change("ltable.c", "  for (; i < asize; i++) {  /* try first array part */", "$OLD flyers_link(L)->work--;"),
    change("ltable.c", "cast_int(i) < sizenode(t); i++) {  /* hash part */", "$OLD flyers_link(L)->work--;"),
    change("ltm.c", "  for (i = 0; i < wanted && i < nextra; i++)", "flyers_link(L)->work -= wanted; $OLD"),
    change("lstring.c", "  return (a == b) ||", "if (a != b && len == b->u.lnglen) flyers_link_of(a)->work -= len / 32; $OLD"),
    change("lvm.c", "    int temp = strcmp(s1, s2);", "$OLD flyers_link_of(ts1)->work -= 2 + (rl1 < rl2 ? rl1 : rl2) / 64;"),
    change("lvm.c", "    TString *st = tsvalue(obj);\n    return (luaO_str2num", "flyers_link_of(tsvalue(obj))->work -= tsslen(tsvalue(obj)) / 2; $OLD"),
    change("lapi.c", "  size_t sz = luaO_str2num(s, s2v(L->top.p));", "$OLD flyers_link(L)->work -= strlen(s) / 2;"),
    change("lvm.c", "    if (temp != 0)  /* not equal? */", "flyers_note(ts1, 10 + (rl1 < rl2 ? rl1 : rl2) / 5); $OLD"),
    change("lvm.c", "return l_strcmp(tsvalue(l), tsvalue(r)) < 0;", "{ flyers_owe(L, 0); $OLD }"),
    change("lvm.c", "return l_strcmp(tsvalue(l), tsvalue(r)) <= 0;", "{ flyers_owe(L, 0); $OLD }"),
    change("lvm.c", "return luaS_eqlngstr(tsvalue(t1), tsvalue(t2));", "if (L != NULL) flyers_owe(L, 0); $OLD"),
    change("lstring.c", "  return (a == b) ||", "if (a != b && len == b->u.lnglen) flyers_note(a, len / 12); $OLD"),
    change("lvm.c", "    TString *st = tsvalue(obj);", "$OLD flyers_note(st, 4 * tsslen(st));"),
    change("lapi.c", "  size_t sz = luaO_str2num(s, s2v(L->top.p));", "$OLD flyers_owe(L, 4 * strlen(s));"),
    change("lobject.c", "  int len = tostringbuff(obj, buff);\n  setsvalue(", "flyers_owe(L, ttisfloat(obj) ? 1000 : 200); $OLD"),

    // The rest of the library.
    change("lstrlib.c", "      luaL_addsize(&b, nb);", "$OLD flyers_pay(L, 200 + 80 * nb);"),
    change("lstrlib.c", "      addquoted(b, s, len);", "flyers_pay(L, 100 * (long long)len); $OLD"),
    change("lstrlib.c", "          if (form[2] == '\\0')  /* no modifiers? */\n            luaL_addvalue", "flyers_pay(L, l / 12); $OLD"),
    change("lstrlib.c", "        size_t len = strlen(data + pos);", "$OLD flyers_pay(L, len / 12);"),
    change("lutf8lib.c", "iscont(*(p))", "(iscont(*(p)) && (flyers_pay(L, 4), 1))"),
    change("ltablib.c", "      for (i = e; i > pos; i--) {", "$OLD flyers_pay(L, 50);"),
    change("ltablib.c", "  for ( ; pos < size; pos++) {", "$OLD flyers_pay(L, 50);"),
    change("ltablib.c", "      for (i = 0; i < n; i++) {", "$OLD flyers_pay(L, 50);"),
    change("ltablib.c", "      for (i = n - 1; i >= 0; i--) {", "$OLD flyers_pay(L, 50);"),
    change("ltablib.c", "static void addfield (lua_State *L, luaL_Buffer *b, lua_Integer i) {", "$OLD flyers_pay(L, 120);"),
    change("ltablib.c", "  for (; i < e; i++) {", "$OLD flyers_pay(L, 25);"),
    change("ltablib.c", "static int sort_comp (lua_State *L, int a, int b) {", "$OLD flyers_pay(L, 40);"),
    // The remainder of a huge number is found a bit at a time.
    change("lvm.c", "  luai_nummod(L, m, n, r);", "$OLD if (fabs(m) > 1e18 * fabs(n)) flyers_owe(L, 8000);"),
    change("lmathlib.c", "static int math_fmod (lua_State *L) {",
        "$OLD if (fabs(lua_tonumber(L, 1)) > 1e18 * fabs(lua_tonumber(L, 2))) flyers_pay(L, 8000);"),

    // Tables: growing, keys that share a place, and chains of metatables.
    change("ltable.c", "  na = numusearray(t, nums);", "$OLD flyers_owe(L, 100LL * sizenode(t) + 4LL * t->alimit);"),
    change("ltable.c", "        return &absentkey;  /* not found */\n      n += nx;\n    }\n  }\n}\n\n\n/*\n** returns the index",
        "return &absentkey; n += nx; flyers_note(t->node, 10); } } }\n/*\n** returns the index"),
    change("ltable.c", "        if (nx == 0) break;", "$OLD flyers_note(t->node, 10);"),
    change("ltable.c", "        othern += gnext(othern);", "{ $OLD flyers_owe(L, 10); }"),
    // Searches for names are the commonest of all, so only one that is far longer than chance allows is paid for.
    change("ltable.c", "  lua_assert(key->tt == LUA_VSHRSTR);\n  for (;;) {", "for (int steps = 0;; steps++) { if (l_unlikely(steps > 32)) flyers_note(key, 10);"),
    change("lvm.c", "  for (; !keyisshrstr(n) || keystrval(n) != key; n += gnext(n))",
        "for (int steps = 0; !keyisshrstr(n) || keystrval(n) != key; n += gnext(n), l_unlikely(++steps > 32) && flyers_note(key, 10))"),
    change("lstring.c", "  for (ts = *list; ts != NULL; ts = ts->u.hnext) {", "int steps = 0; $OLD if (l_unlikely(++steps > 32)) flyers_owe(L, 20);"),
    change("lvm.c", "    t = tm;  /* else try to access 'tm[key]' */", "if (loop > 0) flyers_owe(L, 20); $OLD"),
    change("lvm.c", "    t = tm;  /* else repeat assignment over 'tm' */", "if (loop > 0) flyers_owe(L, 20); $OLD"),
    change("ldo.c", "  tm = luaT_gettmbyobj(L, s2v(func), TM_CALL);", "flyers_pay(L, 20 + 4 * (L->top.p - func)); $OLD"),

    // Calls: long lists of values, closures, deep stacks, and errors.
    change("ltm.c", "  for (i = 0; i < wanted && i < nextra; i++)", "flyers_owe(L, 2 * wanted); $OLD"),
    change("ldo.c", "  n = (*f)(L);", "if (L->top.p - ci->func.p > 16) flyers_owe(L, 8 * (L->top.p - ci->func.p)); $OLD"),
    change("ldo.c", "    case LUA_MULTRET:", "$OLD flyers_owe(L, 3 * nres);"),
    change("lfunc.c", "    pp = &p->u.open.next;", "$OLD flyers_owe(L, 4);"),
    change("lvm.c", "  for (i = 0; i < nup; i++) {", "flyers_owe(L, 10 * nup); $OLD"),
    change("ldo.c", "    if (lim < ci->top.p) lim = ci->top.p;", "$OLD flyers_owe(L, 20);"),
    change("ldebug.c", "    level--;", "{ $OLD flyers_owe(L, 10); }"),
    change("ldebug.c", "l_noret luaG_errormsg (lua_State *L) {", "$OLD flyers_owe(L, 3000);"),
    change("ldebug.c", "  for (pc = 0; pc < lastpc; pc++) {", "flyers_note(p->code, 4 * lastpc); $OLD"),
    change("lfunc.c", "f->locvars[i].startpc <= pc; i++) {", "$OLD flyers_note(f->locvars, 2);"),
    change("lobject.c", "strchr(source, '\\n');", "memchr(source, '\\n', srclen < LUA_IDSIZE ? srclen : LUA_IDSIZE);"),

    // The compiler: the text, and its lists of jumps, labels and names.
    change("lzio.c", "  z->n = size - 1;", "flyers_pay(L, 100 + 10 * (long long)size); $OLD"),
    change("llex.c", "void luaX_next (LexState *ls) {", "$OLD flyers_pay(ls->L, 150);"),
    change("lcode.c", "static int getjump (FuncState *fs, int pc) {", "$OLD flyers_owe(fs->ls->L, 8);"),
    change("lparser.c", "  for (i = g; i < gl->n - 1; i++)", "flyers_pay(ls->L, 3 * (gl->n - g)); $OLD"),
    change("lparser.c", "  for (i = ls->fs->firstlabel; i < dyd->label.n; i++) {", "$OLD flyers_owe(ls->L, 3);"),
    change("lparser.c", "  while (i < gl->n) {", "$OLD flyers_owe(ls->L, 3);"),
    change("lparser.c", "  for (i = bl->firstgoto; i < gl->n; i++) {", "$OLD flyers_owe(fs->ls->L, 10 + 4 * fs->nactvar);"),
    change("lparser.c", "    int v = searchvar(fs, n, var);", "$OLD flyers_owe(fs->ls->L, 10 + 3 * (fs->nactvar + fs->nups));"),

    // The collector passes over the tables with weak keys once for each link in a chain of their entries. It runs
    // outside any call, so nobody can pay. After a fixed effort it takes the keys that are left to be alive.
    change("lgc.c", "  int dir = 0;\n", "$OLD long long passes = 0, effort = 0;\n"),
    change("lgc.c", "      if (traverseephemeron(g, h, dir)) {", "
      effort += 16 + sizenode(h) + h->alimit;
      if (passes > 8 && effort > 10000000 && ((flyers_Link *)g->ud)->every_loop_pays) {
        traversestrongtable(g, h);
        propagateall(g);
        changed = 1;
      }
      else $OLD"),
    change("lgc.c", "    dir = !dir;", "$OLD passes++;"),
];
