// Runs the script of each page on standard input against the plays that come with it. See board.rs.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import process from "node:process";

const between = (page, before) => page.split(before)[1].split("</script>")[0];

/** The machine against scattered moves. It must get at least what the start is worth. */
function duel({ Match }, coach, start, value, seed) {
  const machine = value < 0 ? 1 : 0;
  const match = new Match(coach, start, 1 - machine);
  for (let turn = 0; turn < 100; turn++) {
    const { moves, result } = coach.referee.survey(match.position);
    if (result !== undefined)
      return assert.ok(
        (turn % 2 === machine ? result : -result) >= Math.abs(value),
        "the machine fell short",
      );
    if (match.isReadersTurn) match.play(moves[(seed = (seed * 75) % 65537) % moves.length]);
    else match.reply(0);
    assert.doesNotMatch(
      match.steps.at(-1).words + match.steps.at(-1).remark.text,
      /undefined|NaN|object|: \./,
    );
  }
  return assert.equal(value, 0, "the machine does not finish");
}

function check({ page, params = {}, sizes, plays }) {
  const script = between(page, '<script type="module">').replace(
    /^export |mountBoard\(document.body\);/gm,
    "",
  );
  const board = new Function(`${script} return { Referee, Coach, Match, positionInWords };`)();
  const data = JSON.parse(between(page, 'application/json">'));
  const referee = new board.Referee(data.rules, params);
  // Rules with a free param may get other words for the same numbers.
  const gist = (words) => (data.rules.params.some((it) => it.isFree) ? words.match(/\d+/g) : words);
  const coach = new board.Coach(referee, data.proof);
  const start = referee.start(sizes.map(BigInt));
  for (const stops of plays) {
    let position = start;
    for (const { moves: expected, value, chosen } of stops) {
      const { moves } = referee.survey(position, Infinity);
      assert.deepEqual(
        moves.map((it) => [referee.labelText(it), gist(board.positionInWords(referee, it.next))]),
        expected.map(([label, words]) => [label, gist(words)]),
      );
      for (const move of moves)
        assert.deepEqual(
          referee.play(position, referee.readLabel(referee.labelText(move))).next,
          move.next,
        );
      assert.equal(coach.value(position) + 0, value, board.positionInWords(referee, position));
      if (chosen % 3 === 0) duel(board, coach, position, value, chosen + 1);
      position = moves[chosen]?.next;
    }
  }
}

const trials = await json(process.stdin);
for (const trial of trials) {
  try {
    check(trial);
  } catch (error) {
    throw new Error(trial.name, { cause: error });
  }
}
process.stdout.write(`${trials.length} games agree\n`);
