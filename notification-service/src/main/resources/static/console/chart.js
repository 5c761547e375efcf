import uPlot from "../webjars/uplot/dist/uPlot.esm.js";
import { live } from "./live.js";
import { html } from "./page.js";
import { number } from "./parts.js";

const HEIGHT = 150;
const SECONDS = 120;
const STEPS = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
);

/** The last two minutes. Each line is a name and a function that reads its value from a pulse. */
export function chart(title, lines) {
  const values = lines.map(([, read]) => live.pulses.map(read));
  const times = live.pulses.map((pulse) => Date.parse(pulse.at) / 1000);
  return html`<figure>
    <figcaption>${title}</figcaption>
    <live-chart aria-hidden="true" .data=${[times, ...values]}></live-chart>
    <ul class="legend">
      ${lines.map(([name], index) => html`<li class="line-${index}">${name} <b>${number(values[index].at(-1))}</b></li>`)}
    </ul>
  </figure>`;
}

class LiveChart extends HTMLElement {
  #data;
  #plot;
  #size = new ResizeObserver(() => this.#plot.setSize({ width: this.clientWidth, height: HEIGHT }));

  set data(data) {
    this.#data = data;
    this.#plot?.setData(data);
  }

  connectedCallback() {
    const colour = (name) => () => getComputedStyle(this).getPropertyValue(`--${name}`);
    const axis = {
      stroke: colour("quiet"),
      ticks: { show: false },
      font: "11px system-ui, sans-serif",
    };
    const ago = (plot, time) => Math.round(plot.scales.x.max - time);
    const options = {
      width: 100,
      height: HEIGHT,
      padding: [10, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_plot, _first, last) => [(last ?? 0) - SECONDS, last ?? 0] },
        y: { range: (_plot, _low, high) => [0, Math.max(4, (high ?? 0) * 1.1)] },
      },
      axes: [
        {
          ...axis,
          size: 26,
          grid: { show: false },
          splits: (plot) => [90, 60, 30, 0].map((back) => plot.scales.x.max - back),
          values: (plot, times) =>
            times.map((time) => (ago(plot, time) ? `−${ago(plot, time)} s` : "now")),
        },
        { ...axis, size: 48, incrs: STEPS, grid: { stroke: colour("rule"), width: 1 } },
      ],
      series: [
        {},
        ...this.#data.slice(1).map((_values, index) => ({
          stroke: colour(`line-${index}`),
          dash: [[], [6, 3], [2, 3]][index],
          width: 2,
          points: { show: false },
        })),
      ],
    };
    this.#plot = new uPlot(options, this.#data, this);
    this.#size.observe(this);
  }

  disconnectedCallback() {
    this.#size.disconnect();
    this.#plot.destroy();
    this.#plot = undefined;
  }
}

customElements.define("live-chart", LiveChart);
