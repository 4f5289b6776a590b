//! How the code panel looks: the source with its lit lines and their values, and beneath it the step that is shown.

use std::collections::BTreeMap;

use super::layer::{Overlay, Rect};
use super::words::{clip, first_lines, wrap};
use super::{ACCENT, CAUTION, FAINT, GOOD, RULE, TEXT, Target, faded};
use crate::model::color::Color;
use crate::model::display::{ADVANCE, Point};
use crate::model::text::shortened;
use crate::simulation::{Step, Trace, Variable};

const SIZE: f32 = 7.5;
const COLUMN: f32 = SIZE * ADVANCE;
const LINE: f32 = 14.0;
const EDGE: f32 = 12.0;
const PADDING: f32 = 10.0;
/// What it leaves for the inspector's fields on its right, and the most that it takes of the rest.
const BESIDE: f32 = 392.0;
/// With less than this left, it takes the whole width, beneath the fields.
const NARROWEST: f32 = 440.0;
const WIDEST: f32 = 1000.0;
/// The heights of the title with the calls, of the step's details, and of the keys.
const HEAD: f32 = 44.0;
const DETAIL_ROWS: usize = 6;
const DETAILS: f32 = DETAIL_ROWS as f32 * LINE + 8.0;
const KEYS: f32 = 56.0;
const HEIGHT: f32 = HEAD + CodePanel::ROWS as f32 * LINE + DETAILS + KEYS;
const ADVICE: &str = "Lit lines ran for this flyer in this cycle. Beside each is what it changed, in green, and what \
                      it read, in blue.\nClick a dark line to go to the last time that it ran, or a lit one to step from it.";

/// What a click in the panel means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CodeTarget {
    /// This line of the file.
    Line(u32),
    /// This step of the trace.
    Step(usize),
    /// The part of the file round this line.
    Scroll(u32),
    /// Nothing.
    Panel,
}

/// What the panel shows.
pub struct CodePanel<'a> {
    /// What messages call the file, and its text.
    pub file: &'a str,
    pub lines: &'a [String],
    /// The line at the top, from 0, and the one that is marked, from 1.
    pub top: u32,
    pub line: Option<u32>,
    /// What ran, and the step of it that is shown.
    pub trace: &'a Trace,
    pub step: Option<usize>,
    /// Such as `ship #2 in cycle 412`.
    pub state: String,
    /// Whether it lies at the top of the window.
    pub at_top: bool,
    /// Whether a search counts every flyer.
    pub any_flyer: bool,
    /// Whether the game may be stopped and searched, and whether there is an editor to open.
    pub can_move: bool,
    pub can_edit: bool,
}

impl CodePanel<'_> {
    /// The lines that it shows, where the window has room.
    pub const ROWS: u32 = 15;

    /// Whether its usual place in a window is over the game at this pixel.
    pub fn would_cover((overlay, pixel): (Overlay, Point)) -> bool {
        let [x, y] = overlay.over(pixel);
        x < overlay.area().width - BESIDE && y > HEIGHT
    }

    /// Draws it above whatever is at the foot of the window.
    pub fn draw(&self, overlay: &mut Overlay) {
        let all = overlay.area();
        let room = all.height - overlay.foot - 2.0 * EDGE;
        let is_beneath = all.width - BESIDE < NARROWEST;
        let height = if is_beneath { room / 2.0 } else { room }.clamp(HEAD + 3.0 * LINE + KEYS, HEIGHT);
        let top = if self.at_top && !is_beneath { EDGE } else { (EDGE + room - height).max(EDGE) };
        let width = if is_beneath { all.width - 2.0 * EDGE } else { (all.width - BESIDE).min(WIDEST) };
        let panel = Rect::new(EDGE, top, width, height);
        if top > HEIGHT / 4.0 {
            // Notices would hide its keys.
            overlay.foot = all.height - top;
        }
        overlay.panel(panel, GOOD);
        overlay.target(panel, Target::Code(CodeTarget::Panel));
        let inside = panel.inset(PADDING);
        self.draw_head(overlay, inside);
        let details = if height >= HEIGHT - 8.0 * LINE { DETAILS } else { 0.0 };
        let source = Rect { y: top + HEAD, height: height - HEAD - details - KEYS, ..inside };
        self.draw_source(overlay, source);
        if details > 0.0 {
            overlay.rule(inside, source.bottom() + 2.0);
            self.draw_details(overlay, Rect { y: source.bottom() + 9.0, ..inside });
        }
        let steps = [("K", "back"), ("J", "on"), ("U", "back into"), ("I", "into"), ("O", "out")];
        let whose = if self.any_flyer { "any flyer" } else { "this one" };
        let mut others = Vec::from_iter([("P", "last time"), ("N", "next time"), ("Y", whose)]);
        others.retain(|_| self.can_move);
        others.extend(self.can_edit.then_some(("E", "edit")).into_iter().chain([("V", "hide")]));
        overlay.small_hints(if self.can_move { &steps } else { &[] }, [panel.middle(), panel.bottom() - 48.0]);
        overlay.small_hints(&others, [panel.middle(), panel.bottom() - 21.0]);
    }

    fn shown_step(&self) -> Option<&Step> {
        self.trace.steps.get(self.step?)
    }

    /// The file and the state, and a button for each call.
    fn draw_head(&self, overlay: &mut Overlay, area: Rect) {
        let state = clip(&self.state, area.columns(9.0) * 2 / 3);
        overlay.text_ending(&state, [area.right(), area.y], 9.0, CAUTION);
        let hidden = (self.file.chars().count() + state.chars().count() + 2).saturating_sub(area.columns(9.0));
        overlay.text(&String::from_iter(self.file.chars().skip(hidden)), [area.x, area.y], 9.0, GOOD);
        let steps = &self.trace.steps;
        let firsts = (0..steps.len()).filter(|index| *index == 0 || steps[*index].call != steps[index - 1].call);
        let buttons = firsts.map(|index| {
            let is_shown = self.shown_step().is_some_and(|step| step.call == steps[index].call);
            (self.trace.calls[steps[index].call].handler.clone(), index, if is_shown { CAUTION } else { ACCENT })
        });
        step_buttons(overlay, Rect { y: area.y + 18.0, ..area }, "ran", buttons);
    }

    /// For each line of the file that ran: how often, and the run to tell of, which is the last up to the shown step.
    fn lit_lines(&self) -> BTreeMap<u32, (usize, &Step)> {
        let mut lit = BTreeMap::new();
        for (index, step) in self.trace.steps.iter().enumerate().filter(|(_, step)| *step.file == *self.file) {
            let (count, told) = lit.entry(step.line).or_insert((0, step));
            *count += 1;
            if self.step.is_none_or(|shown| index <= shown) {
                *told = step;
            }
        }
        lit
    }

    fn draw_source(&self, overlay: &mut Overlay, area: Rect) {
        let (lit, rows) = (self.lit_lines(), (area.height / LINE).round() as u32);
        // With less room than usual, the marked line must stay in sight.
        let marked = self.line.filter(|line| *line <= self.top + Self::ROWS);
        let top = self.top.max(marked.map_or(0, |line| line.saturating_sub(rows)));
        let (numbers, width) = (self.lines.len().to_string().len() as f32 * COLUMN, area.width - 12.0);
        let columns = ((width - numbers) / COLUMN) as usize - 1;
        // The marked line is shown whole, on as many rows as that takes.
        let pieces = (1..).zip(self.lines).skip(top as usize).flat_map(|(line, text)| {
            let whole = (self.line == Some(line)).then(|| first_lines(wrap(&shortened(text, 1000), columns), 4));
            let pieces = whole.filter(|pieces| pieces.len() > 1).unwrap_or_else(|| vec![clip(text, columns + 1)]);
            pieces.into_iter().enumerate().map(move |(index, piece)| (line, piece, index == 0))
        });
        for (row, (line, text, is_first)) in pieces.take(rows as usize).enumerate() {
            let band = Rect { y: area.y + row as f32 * LINE, width, height: LINE, ..area };
            let (run, y) = (lit.get(&line), band.y + 3.0);
            let is_pointed_at = overlay.target(band, Target::Code(CodeTarget::Line(line)));
            let lights =
                [(run.is_some(), GOOD, 0.14), (is_pointed_at, ACCENT, 0.15), (self.line == Some(line), CAUTION, 0.25)];
            lights.into_iter().filter(|it| it.0).for_each(|(_, color, share)| overlay.fill(band, faded(color, share)));
            let number = if is_first { line.to_string() } else { String::new() };
            overlay.text_ending(&number, [band.x + numbers, y], SIZE, if run.is_some() { GOOD } else { FAINT });
            let is_wrapped =
                self.line == Some(line) && self.lines[line as usize - 1].trim_end().chars().count() > columns;
            let notes = run.filter(|_| !is_wrapped).map_or_else(Default::default, |(count, step)| {
                let count = if *count > 1 { format!("x{count}") } else { String::new() };
                [(count, FAINT), (step.outcome(), GOOD), (step.context(), ACCENT)].to_vec()
            });
            let room = Rect::new(band.x + numbers + COLUMN, y, width - numbers - COLUMN, LINE);
            draw_line(overlay, room, &text, if run.is_some() { TEXT } else { FAINT }, notes);
        }
        let strip = Rect { x: area.right() - 7.0, width: 7.0, ..area };
        let each = strip.height / self.lines.len().max(rows as usize) as f32;
        let part =
            |from: u32, lines: u32| Rect { y: strip.y + from as f32 * each, height: lines as f32 * each, ..strip };
        overlay.fill(part(top, rows.min((self.lines.len() as u32).saturating_sub(top))), RULE);
        lit.keys().for_each(|line| overlay.fill(Rect { height: each.max(1.0), ..part(line - 1, 1) }, GOOD));
        for row in 0..rows {
            let place = Rect { y: strip.y + row as f32 * LINE, height: LINE, ..strip };
            overlay.target(place, Target::Code(CodeTarget::Scroll(((row as f32 + 0.5) * LINE / each) as u32)));
        }
    }

    /// The shown step in full: its values, its locals, the flyer's fields and its callers.
    fn draw_details(&self, overlay: &mut Overlay, area: Rect) {
        let columns = area.columns(SIZE);
        let mut rows: Vec<(String, Color)> = Vec::new();
        let mut add = |text: String, most: usize, color: Color| {
            let room = (DETAIL_ROWS - 1 - rows.len()).min(most);
            let mut lines = wrap(&text, columns);
            let rest = lines.split_off(room.saturating_sub(1).min(lines.len())).join(" ");
            lines.push(clip(&rest, columns));
            rows.extend(first_lines(lines, room).into_iter().filter(|line| !line.is_empty()).map(|line| (line, color)));
        };
        let listed = |what: &str, all: &[Variable]| {
            let telling: Vec<_> = all.iter().filter(|it| it.is_telling()).map(ToString::to_string).collect();
            if telling.is_empty() { String::new() } else { format!("{what}: {}", telling.join(", ")) }
        };
        match self.shown_step() {
            None => add(ADVICE.into(), DETAIL_ROWS, FAINT),
            Some(step) => {
                add(step.outcome(), 1, GOOD);
                add(step.context(), 2, ACCENT);
                add(listed("locals", &step.locals), 1, TEXT);
                add(listed("fields", &step.fields), DETAIL_ROWS, FAINT);
                let callers = std::iter::successors(step.caller, |caller| self.trace.steps[*caller].caller);
                let buttons = callers.map(|index| {
                    let Step { file, line, .. } = &self.trace.steps[index];
                    (format!("{}:{line}", file.rsplit('/').next().unwrap_or(file)), index, ACCENT)
                });
                let from = if step.caller.is_some() { ", called from" } else { "" };
                let row = Rect { y: area.y + (DETAIL_ROWS - 1) as f32 * LINE, ..area };
                step_buttons(overlay, row, &format!("{}{from}", self.trace.calls[step.call].words), buttons);
            }
        }
        for (row, (text, color)) in rows.iter().enumerate() {
            overlay.text(text, [area.x, area.y + row as f32 * LINE], SIZE, *color);
        }
    }
}

/// Draws a line of code, and after it as much of its `notes` as fits. What it changed may take the room of its end.
fn draw_line(overlay: &mut Overlay, area: Rect, code: &str, color: Color, notes: Vec<(String, Color)>) {
    let columns = area.columns(SIZE);
    let changed =
        notes.iter().filter(|(_, color)| *color != ACCENT).map(|(note, _)| note.chars().count() + 1).sum::<usize>();
    let code = clip(code.trim_end(), columns - changed.min(columns / 3));
    overlay.text(&code, [area.x, area.y], SIZE, color);
    let mut used = code.chars().count();
    for (note, color) in notes.iter().filter(|(note, _)| !note.is_empty()) {
        let note = clip(note, columns.saturating_sub(used + 2));
        if used + 2 + note.chars().count() <= columns && note != ".." {
            overlay.text(&note, [area.x + (used + 2) as f32 * COLUMN, area.y], SIZE, *color);
        }
        used += 2 + note.chars().count();
    }
}

/// Draws `words`, and after them as many `buttons` as fit, each of which goes to a step.
fn step_buttons(overlay: &mut Overlay, area: Rect, words: &str, buttons: impl Iterator<Item = (String, usize, Color)>) {
    let words = clip(words, area.columns(SIZE));
    overlay.text(&words, [area.x, area.y], SIZE, FAINT);
    let mut x = area.x + (words.chars().count() + 1) as f32 * COLUMN;
    for (text, step, color) in buttons {
        let button = Rect::new(x, area.y - 3.0, (text.chars().count() + 1) as f32 * COLUMN, LINE - 1.0);
        if button.right() > area.right() {
            break;
        }
        let is_pointed_at = overlay.target(button, Target::Code(CodeTarget::Step(step)));
        overlay.fill(button, faded(if is_pointed_at { FAINT } else { RULE }, 0.6));
        overlay.text(&text, [x + COLUMN / 2.0, area.y], SIZE, color);
        x = button.right() + COLUMN;
    }
}
