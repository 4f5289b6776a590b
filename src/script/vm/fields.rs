//! The few fields that the host reads of thousands of tables in every cycle, and new vectors.

use std::ptr;

use super::layout::{self, Node, Payload, Table, Tagged, Text, prefetch};
use super::lua::Lua;
use super::value;
use crate::model::geometry::Vec2;

/// A field whose name is interned once, as the state starts.
#[derive(Clone, Copy)]
pub enum FieldName {
    /// `x`
    X,
    /// `y`
    Y,
    /// `position`
    Position,
    /// `velocity`
    Velocity,
    /// `radius`
    Radius,
    /// `layer`
    Layer,
    /// `hitbox`
    Hitbox,
    /// `width`
    Width,
    /// `height`
    Height,
    /// `__index`
    Index,
}

const SPELLINGS: [&str; 10] =
    ["x", "y", "position", "velocity", "radius", "layer", "hitbox", "width", "height", "__index"];

/// A field that should hold a `T`: nothing if it is nil, and the name of its type if that is wrong.
pub type Field<T> = Result<Option<T>, &'static str>;

/// The interned names and the VM's own tables. The registry keeps them all alive.
#[derive(Clone, Copy)]
pub struct Names {
    texts: [*const Text; SPELLINGS.len()],
    /// The table of held values.
    pub held: Tagged,
    /// A vector, of which new ones are copies.
    model: *mut Table,
    /// Which of the model's two nodes is `x`.
    x_node: usize,
    /// The metatable of boxes.
    boxes: *mut Table,
}

impl Names {
    /// Interns the names in a new state.
    pub fn new(lua: &Lua) -> Self {
        let (held, model, metatable) = (lua.table(), lua.table_with_room(0, 2), lua.table());
        model.set("x", 1.5);
        model.set("y", 2.5);
        model.set_metatable(Some(metatable));
        let boxes = lua.table();
        let texts = SPELLINGS.map(|name| lua.text(name));
        lua.registry().set("flyers", lua.list([held, model, boxes, lua.list(texts)]));
        // SAFETY: the model is alive, and has two nodes.
        let x_node = usize::from(unsafe { (*(*model.raw).nodes).key.text } != texts[FieldName::X as usize].raw);
        Self { texts: texts.map(|text| text.raw), held: held.tagged(), model: model.raw, x_node, boxes: boxes.raw }
    }
}

/// The own and inherited fields of a table. Reading them allocates nothing and runs no metamethod.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    names: &'a Names,
    table: *mut Table,
}

impl<'a> Fields<'a> {
    /// # Safety
    /// `table` is of the same state as `names`, and stays alive for `'a`.
    #[inline]
    pub(super) unsafe fn new(names: &'a Names, table: *mut Table) -> Self {
        Self { names, table }
    }

    #[inline]
    fn of(self, table: *mut Table) -> Self {
        Self { table, ..self }
    }

    #[inline(always)]
    fn own_node(self, name: FieldName) -> Option<*mut Node> {
        // SAFETY: the table and the names are alive.
        unsafe { (*self.table).node(self.names.texts[name as usize]) }
    }

    #[inline(always)]
    fn own(self, name: FieldName) -> Tagged {
        // SAFETY: the node is one of a live table's.
        self.own_node(name).map_or(Tagged::NIL, |node| unsafe { Tagged { payload: (*node).value, tag: (*node).tag } })
    }

    /// It follows `__index` tables, but never functions.
    #[inline(always)]
    fn inherited(mut self, name: FieldName) -> Tagged {
        for _ in 0..64 {
            // SAFETY: the table is alive, and so is all that it points to.
            let (value, metatable) = (self.own(name), unsafe { (*self.table).metatable });
            if value.sort() != layout::NIL || metatable.is_null() {
                return value;
            }
            let Some(parent) = self.of(metatable).own(FieldName::Index).table() else { break };
            self.table = parent;
        }
        Tagged::NIL
    }

    /// The table's own `x` and `y`, if both are numbers.
    #[inline(always)]
    pub fn as_vector(self) -> Option<Vec2> {
        // SAFETY: the table is alive, and has two nodes where this reads them.
        unsafe {
            // Nearly every vector is laid out as the model is, and holds floats.
            let (nodes, x_node) = ((*self.table).nodes, self.names.x_node);
            if (*self.table).log_nodes == 1 {
                let holds = |node: &Node, name: FieldName| {
                    (node.tag, node.key_tag) == (layout::FLOAT, layout::SHORT_STRING)
                        && node.key.text == self.names.texts[name as usize]
                };
                let (x, y) = (&*nodes.add(x_node), &*nodes.add(1 - x_node));
                if holds(x, FieldName::X) && holds(y, FieldName::Y) {
                    return Some(Vec2::new(x.value.float, y.value.float));
                }
            }
        }
        self.as_any_vector()
    }

    #[inline(never)]
    fn as_any_vector(self) -> Option<Vec2> {
        Some(Vec2::new(self.own(FieldName::X).number()?, self.own(FieldName::Y).number()?))
    }

    /// A field that should be a vector.
    #[inline(always)]
    pub fn vector(self, name: FieldName) -> Field<Vec2> {
        let value = self.inherited(name);
        match value.table() {
            Some(vector) => self.of(vector).as_vector().map(Some).ok_or("table without x and y"),
            None => nil_or_wrong(value),
        }
    }

    /// The fields of its `hitbox`, if that has the [metatable of boxes](Lua::box_metatable).
    #[inline]
    pub fn hitbox(self) -> Option<Self> {
        let hitbox = self.inherited(FieldName::Hitbox).table()?;
        // SAFETY: what a live table holds is alive.
        (unsafe { (*hitbox).metatable } == self.names.boxes).then(|| self.of(hitbox))
    }

    /// The `width` and `height` of its `hitbox`, if that has them but is not a box.
    pub fn imitation_box(self) -> Option<Vec2> {
        let hitbox = self.of(self.inherited(FieldName::Hitbox).table().filter(|_| self.hitbox().is_none())?);
        Some(Vec2::new(hitbox.own(FieldName::Width).number()?, hitbox.own(FieldName::Height).number()?))
    }

    /// A field that should be a number.
    #[inline(always)]
    pub fn number(self, name: FieldName) -> Field<f64> {
        let value = self.inherited(name);
        value.number().map_or_else(|| nil_or_wrong(value), |number| Ok(Some(number)))
    }

    /// Sets its `position` to the table that `make` gives, if it has one of its own. Says whether it had.
    ///
    /// # Safety
    /// `lua` is of this table's state, and `make` gives a live table of it without running a collection.
    #[inline]
    pub(super) unsafe fn replace_position(self, lua: &Lua, make: impl FnOnce() -> *mut Table) -> bool {
        // SAFETY: this does what `luaV_finishfastset` does, with our own roots in place of its barrier.
        unsafe {
            let node = self.own_node(FieldName::Position).filter(|node| (**node).tag & 15 != layout::NIL);
            let Some(node) = node else { return false };
            ((*node).value, (*node).tag) = (Payload { table: make() }, layout::TABLE);
            if (*self.table).marked & layout::BLACK != 0 {
                lua.core().with_roots(|roots| roots.moved.push(self.table));
            }
        }
        true
    }

    /// The object in its own `position`, if there is one.
    #[inline]
    pub(super) fn position_object(self) -> Option<*mut layout::Object> {
        let position = self.own(FieldName::Position);
        // SAFETY: any bits make a raw pointer, and it is given out only if the tag says that it is one.
        (position.tag & layout::COLLECTED != 0).then_some(unsafe { position.payload.object })
    }

    #[inline]
    pub(super) fn warm_all(self) {
        // SAFETY: the table is alive.
        let (nodes, log_nodes) = unsafe { ((*self.table).nodes, (*self.table).log_nodes) };
        prefetch(nodes, size_of::<Node>() << log_nodes.min(5));
    }

    #[inline]
    pub(super) fn warm_motion(self) {
        for name in [FieldName::Position, FieldName::Velocity] {
            // SAFETY: the table and the names are alive.
            prefetch(unsafe { (*self.table).first_node(self.names.texts[name as usize]) }, 0);
        }
    }

    #[inline]
    pub(super) fn warm_vectors(self) {
        for name in [FieldName::Position, FieldName::Velocity] {
            // Its nodes were allocated just after it.
            self.own(name).table().into_iter().for_each(|vector| prefetch(vector, 64));
        }
    }
}

#[inline]
fn nil_or_wrong<T>(value: Tagged) -> Field<T> {
    if value.sort() == layout::NIL { Ok(None) } else { Err(value.type_name()) }
}

impl Lua {
    /// The metatable of vectors, which starts empty.
    #[inline]
    pub fn vector_metatable(&self) -> value::Table<'_> {
        // SAFETY: the registry keeps the model, and so its metatable, alive.
        value::Table { lua: self, raw: unsafe { (*self.names().model).metatable } }
    }

    /// The metatable of boxes, which starts empty.
    pub fn box_metatable(&self) -> value::Table<'_> {
        value::Table { lua: self, raw: self.names().boxes }
    }

    /// A new `vec`.
    #[inline]
    pub fn vector(&self, vector: Vec2) -> value::Table<'_> {
        let vector = value::Table { lua: self, raw: self.new_vector(vector) };
        self.core().root(vector.tagged());
        vector
    }

    /// A new `vec` that nothing keeps alive yet.
    #[inline(always)]
    pub(super) fn new_vector(&self, vector: Vec2) -> *mut Table {
        let (core, names) = (self.core(), self.names());
        let sizes = [layout::TABLE_BYTES, 2 * size_of::<Node>()];
        // SAFETY: this does what `luaH_new` and `luaH_resize` do, with blocks of the sizes that Lua will free. The new
        // table points only to things that are never collected. Without a limit, the heap fails only as Rust's own does.
        unsafe {
            let (table, nodes) =
                core.with_heap(|heap| (heap.take(sizes[0], usize::MAX), heap.take(sizes[1], usize::MAX)));
            assert!(!table.is_null() && !nodes.is_null(), "there is memory for a vector");
            core.number(table);
            core.sign(nodes);
            let (table, nodes) = (table.cast::<Table>(), nodes.cast::<Node>());
            let global = &mut *(*layout::thread(self.state)).global;
            ptr::copy_nonoverlapping((*names.model).nodes, nodes, 2);
            (*nodes.add(names.x_node)).value = Payload { float: vector.x };
            (*nodes.add(1 - names.x_node)).value = Payload { float: vector.y };
            let (next, marked) = (global.all_objects, global.current_white);
            table.write(Table { next, marked, nodes, last_free: nodes, ..*names.model });
            global.all_objects = table.cast();
            global.debt += (sizes[0] + sizes[1]) as isize;
            table
        }
    }
}

impl value::Table<'_> {
    /// Gives it a new vector as its `position`, more quickly than [`Table::set`](value::Table::set).
    #[inline]
    pub fn set_position(self, at: Vec2) {
        // SAFETY: the table is alive, and making a vector runs no collection.
        if !unsafe { self.fields().replace_position(self.lua, || self.lua.new_vector(at)) } {
            self.set("position", at);
        }
    }
}
