// A native slider that restyles the Plotly chart beside it with steps prepared on the server.
export default function ({ data, parentElement, setStateValue }) {
  const steps = JSON.parse(data.steps);
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const slider = make("input", { type: "range", min: 0, max: steps.length - 1, ariaLabel: data.label });
  slider.value = data.position;
  const readout = make("output");
  const panel = make("div", { className: "scrubber" });
  panel.append(make("span", { textContent: data.label }), slider, readout);
  parentElement.querySelector(".scrubber")?.remove();
  parentElement.append(panel);

  const host = parentElement.host;
  let drawn = {};
  function draw() {
    const step = steps[slider.value];
    if (readout.textContent !== step.readout) readout.textContent = slider.ariaValueText = step.readout;
    const chart = host.closest('[class*="st-key-sweep-"]')?.querySelector(".js-plotly-plot");
    if (!chart?._fullLayout || (drawn.step === step && drawn.traces === chart.data)) return;
    window.Plotly.restyle(chart, structuredClone(step.changes), data.moving);
    drawn = { step, traces: chart.data };
  }
  // The chart loads after this script, and is rebuilt when the theme changes.
  const watch = setInterval(draw, 150);
  draw();

  let turning;
  slider.oninput = () => {
    clearInterval(turning);
    requestAnimationFrame(draw);
  };
  if (data.best !== null) {
    const turnToBest = () => {
      clearInterval(turning);
      turning = setInterval(() => {
        slider.value = slider.valueAsNumber + Math.sign(data.best - slider.valueAsNumber);
        draw();
        if (slider.valueAsNumber === data.best) clearInterval(turning);
      }, 35);
    };
    panel.append(make("button", { textContent: data.bestLabel, onclick: turnToBest }));
  }

  // Scrubbing never calls the server; the link learns the position once attention moves elsewhere.
  let saved = data.position;
  function save(event) {
    if (event.composedPath().includes(host) || slider.valueAsNumber === saved) return;
    saved = slider.valueAsNumber;
    setStateValue("value", steps[saved].value);
  }
  const events = ["pointerdown", "focusin"];
  events.forEach((type) => document.addEventListener(type, save, true));

  return () => {
    clearInterval(watch);
    clearInterval(turning);
    events.forEach((type) => document.removeEventListener(type, save, true));
  };
}
