// The order of search results: a page's title, its subjects, the name of a function or a class, a
// heading, and then any mention. Equal results come in the order of SEARCH.pages, and the extras'
// internals come last. conf.py sets SEARCH.
var Scorer = {
  pageTitle: 40,
  subject: 30,
  objNameMatch: 16,
  title: 15, // Sphinx's name for any heading
  partialTitle: 7,
  term: 5,
  objPartialMatch: 4,
  partialTerm: 2,
  objPrio: {},
  objPrioDefault: 0,

  score: ([page, title, anchor, description, score]) => {
    const place = SEARCH.pages.indexOf(page);
    if (place < 0) return score / 100;
    const query = new URLSearchParams(location.search).get("q").trim();
    const isWholePage = title === Search._index.titles[Search._index.docnames.indexOf(page)];
    const isDottedName = query.includes(".") && title.endsWith(query);
    if (isDottedName || (isWholePage && hasEveryWord(title, query))) {
      score = Scorer.pageTitle + query.length / title.length; // the closer, the better
    } else if (isWholePage && hasEveryWord(SEARCH.subjects[page] ?? "", query)) {
      score = Scorer.subject;
    }
    return score - place / 1000;
  },
};

function hasEveryWord(text, query) {
  const stemmer = new Stemmer();
  const stems = (words) => splitQuery(words.toLowerCase()).map((word) => stemmer.stemWord(word));
  return stems(query).every((stem) => stems(text).includes(stem));
}
