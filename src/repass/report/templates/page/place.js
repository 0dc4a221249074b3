// The reader's place. Each entry of the history knows what was unfolded and where the page stood,
// since a browser would scroll before the folds are open again.
const folds = [...document.querySelectorAll("details")];
const blocks = [...document.querySelectorAll("main > :not(nav)")];
history.scrollRestoration = "manual";

function remember() {
  const block = Math.max(0, blocks.findIndex((each) => each.getBoundingClientRect().bottom > 0));
  const place = { open: folds.map((fold) => fold.open), block, top: blocks[block].getBoundingClientRect().top };
  history.replaceState(place, "");
}

function arrive() {
  const known = history.state, target = document.getElementById(location.hash.slice(1));
  const fold = target?.closest("details") ?? target?.closest(".claim")?.querySelector("details");
  if (fold) fold.open = true;
  if (known) {
    folds.forEach((each, index) => (each.open = known.open[index]));
    scrollBy(0, blocks[known.block].getBoundingClientRect().top - known.top);
  } else target?.scrollIntoView();
  target?.setAttribute("tabindex", -1); // so that the keyboard goes on from here, after a reload too
  target?.focus({ preventScroll: true });
  remember();
}

addEventListener("popstate", arrive); // which comes with every link within the page too
for (const event of ["scrollend", "click", "toggle"]) addEventListener(event, remember, true);
