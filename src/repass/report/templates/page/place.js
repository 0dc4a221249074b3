// The reader's place. The fragment is "#anchor?choices". Each entry of the history knows what was
// unfolded and where the page stood, since a browser would scroll before the folds are open again.
const folds = [...document.querySelectorAll("details")];
const blocks = [...document.querySelectorAll("main > :not(nav)")];
const anchor = () => location.hash.slice(1).split("?")[0];
const chosen = () => new URLSearchParams(location.hash.split("?")[1]);
let choices = chosen();
history.scrollRestoration = "manual";

function remember(at = anchor()) {
  const fragment = choices.size ? `#${at}?${choices}` : at && `#${at}`;
  const block = Math.max(0, blocks.findIndex((each) => each.getBoundingClientRect().bottom > 0));
  const place = { open: folds.map((fold) => fold.open), block, top: blocks[block].getBoundingClientRect().top };
  history.replaceState(place, "", fragment || location.href);
}

function reveal() {
  const target = document.getElementById(decodeURIComponent(anchor()));
  document.querySelector(".here")?.classList.remove("here");
  if (!target) return;
  for (const fold of folds) if (fold.contains(target)) fold.open = true;
  const tests = target.closest(".claim h3")?.parentElement.querySelector("details");
  if (tests) tests.open = true;
  (target.closest("tr") ?? target.closest("p, h3"))?.classList.add("here");
  target.tabIndex = -1; // so that the keyboard goes on from here, after a reload too
  target.focus({ preventScroll: true });
  return target;
}

function arrive() {
  const known = history.state, target = reveal();
  if (known) {
    folds.forEach((fold, index) => (fold.open = known.open[index]));
    scrollBy(0, blocks[known.block].getBoundingClientRect().top - known.top);
  } else target?.scrollIntoView();
  remember();
}

// This event comes with every link within the page too.
addEventListener("popstate", () => {
  if (chosen().size) choices = chosen();
  dispatchEvent(new Event("choices"));
  arrive();
});
for (const event of ["scrollend", "click", "toggle"]) addEventListener(event, () => remember(), true);
