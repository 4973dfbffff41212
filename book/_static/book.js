"use strict";

addEventListener("DOMContentLoaded", () => {
  // MyST-NB gives a fold another name than the words on it, which defeats voice control.
  for (const fold of document.querySelectorAll("details.hide > summary")) {
    fold.removeAttribute("aria-label");
  }

  // Docutils gives the references a role that ARIA has withdrawn.
  for (const entry of document.querySelectorAll("[role=doc-biblioentry]")) entry.role = "listitem";

  // Sphinx's search reads an anchor as a selector, and that of the term ASP6.6k is not one.
  if (typeof Search !== "undefined") {
    const toText = Search.htmlToText;
    Search.htmlToText = (html, anchor) => toText(html, anchor && `#${CSS.escape(anchor.slice(1))}`);
  }
});
