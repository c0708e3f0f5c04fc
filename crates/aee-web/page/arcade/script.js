// The arcade's search, its translations, and the address to add it by. It is put into the page, so it imports nothing.

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

function showAddress() {
  const folder = new URL(".", location.href);
  const isOnDisk = folder.protocol === "file:";
  const address = isOnDisk ? decodeURIComponent(folder.pathname).replace(/^\/(?=\w:)/, "") : folder.href;
  const isPlain = /^[\w:/.%~-]+$/.test(address);
  all("#address")[0].textContent = isPlain ? address : `'${address.replaceAll("'", "'\\''")}'`;
  all("#from-disk")[0].hidden = !isOnDisk;
}

function translate() {
  const language = navigator.language.toLowerCase();
  for (const words of all(".words")) {
    const versions = all("span", words);
    const inLanguage = (/** @type {string} */ tag) => versions.find(({ lang }) => lang.toLowerCase() === tag);
    const best = inLanguage(language) ?? inLanguage(language.split("-")[0]);
    if (best) for (const version of versions) version.hidden = version !== best;
  }
}

/**
 * @param {HTMLElement} card
 * @returns {string} Its names, and its words in every language.
 */
function wordsOf(card) {
  const names = [card, ...all("li", card)].map(({ dataset }) => dataset.name);
  const words = all(".words span, header p, .terms", card).map(({ textContent }) => textContent);
  return [...names, ...words].join("\n").toLowerCase();
}

function startSearch() {
  const [search, count] = [all("#search")[0], all("#count")[0]];
  if (!(search instanceof HTMLInputElement)) return;
  const cards = all("article").map((card) => ({ card, words: wordsOf(card) }));
  const total = count.textContent;
  const filter = () => {
    const wanted = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const { card, words } of cards) card.hidden = !wanted.every((word) => words.includes(word));
    const found = cards.filter(({ card }) => !card.hidden).length;
    count.textContent = wanted.length === 0 ? total : `${found || "Nothing"} found`;
  };
  search.hidden = false;
  search.addEventListener("input", () => {
    filter();
    const [list] = all("main");
    if (list.getBoundingClientRect().top < 0) list.scrollIntoView();
  });
  // Coming back from a game, the browser puts back what was typed.
  addEventListener("pageshow", filter);
}

showAddress();
translate();
startSearch();
