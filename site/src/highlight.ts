// Colours for rules and strategies. It only tells words apart; the library does the parsing.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const STATEMENT =
  /^(game|players|param|pile|memory|heaps|assume|move|end|stuck|claim|safe|play|value)$/;
const KEYWORD =
  /^(and|or|not|in|if|then|else|for|turn|first|second|nothing|leave|gain|next|previous|wins|draw)$/;

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^["“][^"”]*["”]?/)) return "string";
    if (stream.match(/^\d+/)) return "number";
    const opensLine = stream.string.slice(0, stream.pos).trim() === "";
    if (!stream.match(/^[\p{XID_Start}_]\p{XID_Continue}*/u)) {
      stream.next();
      return null;
    }
    const word = stream.current();
    if (opensLine && STATEMENT.test(word)) return "definitionKeyword";
    return KEYWORD.test(word) ? "keyword" : null;
  },
});

const style = HighlightStyle.define([
  { tag: tags.definitionKeyword, class: "token-statement" },
  { tag: tags.keyword, class: "token-keyword" },
  { tag: [tags.number, tags.string], class: "token-value" },
  { tag: tags.comment, class: "token-comment" },
]);

export const highlighting = [language, syntaxHighlighting(style)];
