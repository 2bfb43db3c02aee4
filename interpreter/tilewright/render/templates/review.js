// Steps through the game. Whatever has `data-steps` is seen only at the steps that it lists.
const slider = document.getElementById("step");
const parts = [...document.querySelectorAll("[data-steps]")].map((part) => [part, part.dataset.steps.split(" ")]);

function show(step) {
  slider.value = step;
  for (const [part, steps] of parts) part.classList.toggle("unseen", !steps.includes(slider.value));
  for (const mark of document.querySelectorAll(".now")) {
    mark.setAttribute("transform", `translate(${slider.value * mark.dataset.across})`);
  }
}

slider.addEventListener("input", () => show(slider.value));
for (const button of document.querySelectorAll("[data-by]")) {
  button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.by)));
}
for (const link of document.querySelectorAll("[data-go]")) {
  link.addEventListener("click", () => show(link.dataset.go));
}
for (const chart of document.querySelectorAll(".plot")) {
  chart.addEventListener("click", (click) => {
    const box = chart.getBoundingClientRect();
    show(Math.round(((click.clientX - box.left) / box.width) * slider.max));
  });
}
document.addEventListener("keydown", (press) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
  if (by && press.target !== slider && !press.altKey && !press.metaKey) show(slider.valueAsNumber + by);
});
document.getElementById("controls").classList.remove("unseen");
show(slider.max);
