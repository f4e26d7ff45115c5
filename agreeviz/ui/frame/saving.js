// Saves a file that Python made. A PNG arrives as SVG, since only the browser has the fonts to draw it.
const PIXELS_PER_POINT = 3;
const LARGEST_SIDE = 16000;

async function png(address) {
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(await (await fetch(address)).text())}`;
  await image.decode();
  const scale = Math.min(PIXELS_PER_POINT, LARGEST_SIDE / Math.max(image.width, image.height));
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return href;
}

async function saveOnce({ name, address }) {
  if (shared.saved === address) return;
  shared.saved = address;
  element("a", { href: name.endsWith(".png") ? await png(address) : address, download: name }).click();
}

