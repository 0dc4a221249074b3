// What is wider than the screen: a figure that the reader enlarges, and a table that is cut off.
function markIfCut(box) {
  const cut = box.scrollWidth > box.clientWidth + 1;
  box.classList.toggle("cut", cut);
  box.classList.toggle("fits", !cut);
  box.style.setProperty("--first-column", `${box.querySelector("th")?.getBoundingClientRect().width}px`);
}

const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => markIfCut(target.closest(".scroll"))));

for (const image of document.querySelectorAll("figure img")) {
  const box = Object.assign(document.createElement("span"), { className: "scroll" });
  const button = Object.assign(document.createElement("button"), { className: "enlarge", textContent: "Enlarge" });
  image.replaceWith(box, button);
  box.append(image);
  button.onclick = image.onclick = () => {
    const large = box.classList.toggle("large");
    button.textContent = large ? "Fit to the page" : "Enlarge";
    box.tabIndex = large ? 0 : -1;
  };
}
// Where a table names each group of rows once, its first two columns tell the rows apart.
for (const cell of document.querySelectorAll("td:first-child:empty")) {
  const above = cell.parentElement.previousElementSibling?.firstElementChild;
  cell.dataset.group = above?.dataset.group ?? above?.textContent;
  cell.closest("table").classList.add("grouped");
}

for (const box of document.querySelectorAll(".scroll")) {
  markIfCut(box); // at once, since it changes the page's height
  for (const each of [box, box.firstElementChild]) sizes.observe(each);
}
