/* What our changes to Lua's sources have in common. Every one of Lua's files includes it, through luaconf.h. */

#include <stdint.h>

struct lua_State;

/* What Lua knows of the host. It is the start of the allocator's data: `LuaLink` in `script/vm/link.rs`. */
typedef struct flyers_Link {
  long long work, other_work;
  int other_count, in_host_lua, every_loop_pays;
  double (*power)(double, double);
  double (*shown)(double);
  void (*roots)(struct flyers_Link *, int, void (*)(void *, void *), void *);
  void (*stop)(struct lua_State *);
  void (*note_refusal)(struct lua_State *);
} flyers_Link;

#define flyers_link(L) ((flyers_Link *)G(L)->ud)

/* The eight bytes before a table, a closure or a thread hold its serial number. Before any other block they hold the
   address of the link. The low 16 bits of a serial number count what the host's own Lua has made. */
#define flyers_serial(block) (*(unsigned long long *)((char *)(block) - 8) >> 16)
#define flyers_link_of(block) (*(flyers_Link **)((char *)(block) - 8))

/* Three ways to take work from the running call. If that leaves none, the call ends at once, at its next instruction,
   or within a thousand instructions. The first raises an error, and the last needs no thread. */
void flyers_pay (struct lua_State *L, long long work);
#define flyers_owe(L,n) \
  { if (flyers_link(L)->every_loop_pays && (flyers_link(L)->work -= (n)) < 0) (L)->hookcount = 1; }
#define flyers_note(block,n) (flyers_link_of(block)->work -= flyers_link_of(block)->every_loop_pays * (long long)(n))

/* Exchanges the script's count of instructions and work for those of the host's own Lua, or back. */
void flyers_switch (struct lua_State *L);
#define flyers_switch_to(L,host) { if (l_unlikely(flyers_link(L)->in_host_lua != (host))) flyers_switch(L); }

#define luai_makeseed(L) 0x5eedu
#define luai_numpow(L,a,b) ((b) == 2 ? (a)*(a) : flyers_link(L)->power(a,b))

/* Writes a dot for the locale's decimal point in a number that C has formatted. */
void flyers_use_dot (char *number, int length);

/* The classes of characters, which <ctype.h> would take from the locale. */
#define flyers_in(c,first,last) ((unsigned)(c) - (first) <= (unsigned)(last) - (first))
static inline int flyers_isdigit (int c) { return flyers_in(c, '0', '9'); }
static inline int flyers_islower (int c) { return flyers_in(c, 'a', 'z'); }
static inline int flyers_isupper (int c) { return flyers_in(c, 'A', 'Z'); }
static inline int flyers_isgraph (int c) { return flyers_in(c, '!', '~'); }
static inline int flyers_iscntrl (int c) { return c < ' ' || c == 127; }
static inline int flyers_isspace (int c) { return c == ' ' || flyers_in(c, '\t', '\r'); }
static inline int flyers_isalpha (int c) { return flyers_islower(c | 32); }
static inline int flyers_isalnum (int c) { return flyers_isalpha(c) || flyers_isdigit(c); }
static inline int flyers_ispunct (int c) { return flyers_isgraph(c) && !flyers_isalnum(c); }
static inline int flyers_isxdigit (int c) { return flyers_isdigit(c) || flyers_in(c | 32, 'a', 'f'); }
static inline int flyers_tolower (int c) { return flyers_isupper(c) ? c + 32 : c; }
static inline int flyers_toupper (int c) { return flyers_islower(c) ? c - 32 : c; }

/* The bytes that Lua allocates for a type. Where an address has 32 bits, as in a page, it allocates as many as it does
   where one has 64, so that the memory is full at the same moment. `layout.c` checks the figures. */
#if UINTPTR_MAX > 0xffffffff
#define flyers_sizeof(type) sizeof(type)
#else
struct CallInfo; struct Labeldesc; struct LocVar; struct LX; struct Proto; struct Table; struct TString; struct UpVal;
struct Upvaldesc; union Vardesc;
#define flyers_sizeof(type) ((size_t)_Generic((__typeof__(type) *)0, \
  struct CallInfo *: 64, struct Labeldesc *: 24, struct LocVar *: 16, struct LX *: 208, struct Proto *: 128, \
  struct Table *: 56, struct UpVal *: 40, struct Upvaldesc *: 16, union Vardesc *: 24, \
  struct Proto **: 8, struct TString **: 8, default: sizeof(type)))
#endif
