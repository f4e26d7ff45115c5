// What only the browser can do: copy the address, and turn the SVG figure into pixels.
const PIXELS_PER_POINT = 3;
const LARGEST_SIDE = 16000;

async function png(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PIXELS_PER_POINT, LARGEST_SIDE / Math.max(image.width, image.height));
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export default component(
  class {
    constructor(root) {
      root.className = "av-panel av-tools";
      this.address = element("input", { type: "text", readOnly: true, "aria-label": "The link" });
      this.button = element("button", { type: "button" });
      root.append(this.address, this.button);
    }

    update({ svg, name }) {
      this.address.hidden = Boolean(svg);
      this.address.value = location.href;
      this.button.textContent = svg ? "PNG" : "Copy the link";
      this.button.onclick = svg ? () => this.save(svg, name) : () => this.copy();
    }

    copy() {
      this.address.value = location.href;
      this.address.select();
      // The newer clipboard interface is not offered over plain HTTP, which is how a class connects.
      this.button.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
    }

    async save(svg, name) {
      const href = URL.createObjectURL(await png(svg));
      element("a", { href, download: `${name}.png` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
  },
);
