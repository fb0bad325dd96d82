// The order of search results. Sphinx gives a result 5 for a word in the text, 15 for a word in a
// heading, and 16 for the name of a function or a class. `score` then moves it by the kind of page,
// so that the manual comes first and the extras' internals come last. conf.py sets SEARCH_GROUPS.
var Scorer = {
  objNameMatch: 11,
  objPartialMatch: 4,
  objPrio: { 0: 5, 1: 5, 2: -5 },
  objPrioDefault: 0,
  title: 15,
  partialTitle: 7,
  term: 5,
  partialTerm: 2,

  score: ([page, title, anchor, description, score]) => {
    const place = SEARCH_GROUPS.manual.indexOf(page);
    if (place >= 0) return score + 10.9 - place / 100;
    if (page.startsWith("reference/modules/") && !SEARCH_GROUPS.core.includes(page)) {
      return score / 100;
    }
    return score;
  },
};
