// Buttons that save a figure through the Plotly that the page has already loaded.
export default function ({ data, parentElement }) {
  const panel = Object.assign(document.createElement("div"), { className: "buttons" });
  for (const [format, label] of Object.entries(data.labels)) {
    const options = { format, filename: data.filename, width: 900, height: data.height, scale: format === "png" ? 2 : 1 };
    const onclick = () => window.Plotly.downloadImage(JSON.parse(data.figure), options);
    panel.append(Object.assign(document.createElement("button"), { textContent: label, onclick }));
  }
  parentElement.querySelector(".buttons")?.remove();
  parentElement.append(panel);
}
