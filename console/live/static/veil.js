// During a held pick the board makes the audience wait, so no page may show the card before the board does.

let timer;
let veiled = null; // what is shown in the meantime

/** The game as it was before the pick, with the chosen card marked. */
function before(earlier, state) {
  const { slot } = state.change;
  const chosen = `Card ${slot} is chosen`;
  return {
    ...earlier,
    held: slot,
    board: earlier.board.map((place) => (place.slot === slot ? { ...place, chosen: true } : place)),
    legal: earlier.desk ? earlier.legal.filter((move) => move.slot !== slot) : [],
    desk: earlier.desk && { ...earlier.desk, prompt: `${chosen}. The board reveals it in a moment.`, undo: chosen, undo_turns_card: true, redo: null },
    crew: earlier.crew && { ...earlier.crew, line: state.show.words.held },
    caption: state.show.words.held,
  };
}

/** Calls `show` with what the page may show of `state`: now, and again when the card is revealed. */
export function veil(earlier, state, show) {
  const begins = state.change?.held && earlier?.seq === state.seq - 1;
  const goesOn = state.change?.held && veiled?.seq === state.seq;
  if (!goesOn) clearTimeout(timer);
  if (begins) {
    veiled = before(earlier, state);
    timer = setTimeout(() => {
      const { truth } = veiled;
      veiled = null;
      show(truth);
    }, state.change.held);
  }
  veiled = begins || goesOn ? { ...veiled, seq: state.seq, output: state.output, graphics: state.graphics, revision: state.revision, truth: state } : null;
  show(veiled ?? state);
}
