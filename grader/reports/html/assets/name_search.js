// Find a name however it is typed: "soren" finds Søren, "obrien" O’Brien, and "mueller" Müller.

/** Unicode does not take these apart into a letter and an accent. */
const PLAIN_LETTERS = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ı: "i",
  ħ: "h",
  ŧ: "t",
  ŋ: "n",
  ə: "e",
};
const DOUBLED_LETTERS = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa", đ: "dj" };

function respelled(text, letters) {
  return [...text].map((letter) => letters[letter] ?? letter).join("");
}

/** In lower case, with no accents and no punctuation. */
function plainSpelling(text) {
  const bare = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}\s]|[ʻʼʾʿ]/gu, "");
  return respelled(bare, PLAIN_LETTERS);
}

/** The spellings in which a search may look for these names. */
function searchable(names) {
  const doubled = respelled(names.toLowerCase().normalize("NFC"), DOUBLED_LETTERS);
  return `${plainSpelling(names)} ${plainSpelling(doubled)}`;
}

/** Gives a test of whether what `searchable` returned holds each word that was typed. */
function searchFor(typed) {
  const words = typed.split(/[\s,-]+/).map(plainSpelling);
  return (spellings) => words.every((word) => spellings.includes(word));
}
