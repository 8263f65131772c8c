// Highlighting, one line at a time. The first pattern that matches at a place wins.

const words = (text) => `(?:${text.split(" ").join("|")})(?![\\p{L}\\p{N}_])`;
const raw = String.raw;
const string = ["string", '"[^"]*"'];
const capitalised = ["name", raw`(?<![\p{L}\p{N}])\p{Lu}[\p{L}\p{N}_]+`];
const hfstSymbols = [
  ["tag", raw`%<[^\s>]*%>|%\{[^\s}]*%\}|@[PNRDCU]\.[^@\s]+@`],
  ["", "%."],
];

const LANGUAGES = {
  morph: [
    ["comment", raw`(?<!\S)#.*`],
    string,
    ["keyword", "^" + words("lexicon rule rewrite set pattern default free include forbid facts")],
    ["keyword", raw`(?<=^\s*)` + words("test(?:\\s+not)? except where skip overrides filters match") + raw`(?!\s+(?:->|:)\s)`],
    ["keyword", raw`(?<=\s)(?:weight(?=\s+[\d.])|analysis-only|guess-only|in(?=\s+[{\p{Lu}])|and(?=\s+\S+\s+in\s))`],
    ["keyword", raw`(?<=^rewrite.*\s)` + words("before after optional")],
    ["operator", raw`<=>|/<=|<=|=>|->|<-|\.#\.|(?<!\S)[_/=-](?!\S)`],
    ["tag", raw`<[^\s<>]+>|[+^][\p{Lu}\p{N}][\p{L}\p{N}]*`],
    capitalised,
    ["operator", raw`[:?*{}\[\]()]`],
  ],
  lexc: [
    ...hfstSymbols,
    ["comment", "!.*"],
    string,
    ["keyword", raw`(?<=^\s*)` + words("LEXICON Multichar_Symbols Definitions END")],
    ["name", raw`(?<=LEXICON\s+)\S+|(?<!\S)[^\s;!]+(?=\s*(?:"[^"]*"\s*)?;)(?<!%)`],
    ["tag", raw`\+\p{L}[\p{L}\p{N}/]*`],
    ["operator", "[:;<>]"],
  ],
  twolc: [
    ...hfstSymbols,
    ["comment", "!.*"],
    string,
    ["keyword", raw`(?<!\S)` + words("Alphabet Diacritics Rule-variables Sets Definitions Rules where in matched mixed except and")],
    capitalised,
    ["operator", raw`<=+>|/<=+|<=+|=+>|\.#\.|[_:;?*+|=~\\\[\]()-]`],
  ],
  lexd: [
    ["", raw`\\.`],
    ["comment", "#.*"],
    ["keyword", raw`(?<=^\s*)` + words("PATTERNS PATTERN LEXICON ALIAS")],
    ["tag", raw`<[^\s<>]+>|\{[^\s{}]+\}`],
    ["string", raw`(?<=\S)\[[^\]]*\]`],
    ["name", raw`(?<![\p{L}\p{N}])\p{Lu}[\p{L}\p{N}_-]+`],
    ["operator", "[:?*+|()<>]"],
  ],
  xfst: [
    ...hfstSymbols,
    ["operator", raw`\.#\.|\.[oxP]\.`],
    ["comment", raw`!.*|(?<!\S)#.*`],
    ["string", raw`"[^"]*"|\{[^}]*\}`],
    ["keyword", raw`(?<=^\s*)` + words("define def regex read load save source push pop clear echo print set compose union invert substitute apply quit")],
    capitalised,
    ["operator", raw`@?->@?|<-|=>|[_:;?*+|&~$\\\[\]()-]`],
  ],
};
const ENDINGS = { twol: "twolc", xfscript: "xfst", foma: "xfst", regex: "xfst", spellrelax: "xfst" };
const LONGEST_LINE = 2000;

/** A function from a line of this file to the class of each of its UTF-16 units. */
export function tokenizer(file) {
  const ending = file.toLowerCase().replace(/\.gz$/, "").split(".").pop();
  const rules = LANGUAGES[ENDINGS[ending] ?? ending] ?? LANGUAGES.morph;
  const pattern = new RegExp(rules.map(([, source]) => `(${source})`).join("|"), "gu");
  return (line) => {
    const classes = new Array(line.length).fill("");
    for (const found of line.slice(0, LONGEST_LINE).matchAll(pattern)) {
      const [name] = rules[found.slice(1).findIndex((group) => group !== undefined)];
      classes.fill(name, found.index, found.index + found[0].length);
    }
    return classes;
  };
}
