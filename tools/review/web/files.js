// Fetching a failure's files when they are wanted, from the script in index.files that holds them.

const CACHED_PIXELS_MAX = 100e6;
const CACHED_FAILURES_MAX = 24;
const deliveries = new Map(); // by script element
const pictureCache = new Map(); // in the order of their last use

// Each script calls this. One file may be loading for two failures at once.
function goldenFiles(files) {
  deliveries.set(document.currentScript, files);
}

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// Resolves to the bytes of each part, or to no parts if there is no script.
function loadFiles({ key }) {
  if (!key) return Promise.resolve({});
  return new Promise((resolve) => {
    const script = element("script", { src: `index.files/${key}.js` });
    script.onload = script.onerror = () => {
      const files = Object.entries(deliveries.get(script) ?? {});
      deliveries.delete(script);
      script.remove();
      resolve(Object.fromEntries(files.map(([part, text]) => [part, fromBase64(text)])));
    };
    document.head.append(script);
  });
}

const fileUrl = (failure, part) => `./${failure.path}${failure.suffixes[part]}`;

// Resolves to {image, width, height, png}, or to null for what is no picture. Without its bytes a
// picture can still be shown, but has no `png` to give colours.
async function makePicture(bytes, url) {
  let png, image;
  try {
    png = new Png(bytes);
    image = await createImageBitmap(png.untagged());
  } catch {
    png = undefined;
    image = element("img", { src: url });
    const loaded = await new Promise((resolve) => (image.onload = image.onerror = resolve));
    if (loaded.type === "error") return null;
  }
  return { image, width: image.width, height: image.height, png };
}

async function makePictures(failure, parts) {
  const files = await loadFiles(failure);
  const wanted = parts.filter((part) => failure.suffixes[part]);
  const pictures = await Promise.all(wanted.map((part) => makePicture(files[part], fileUrl(failure, part))));
  return Object.fromEntries(wanted.map((part, i) => [part, pictures[i]]).filter(([, picture]) => picture));
}

function closePictures(pictures) {
  for (const { image } of Object.values(pictures)) image.close?.();
}

// Resolves to the failure's pictures, by part. The two that were asked for last stay usable.
function loadPictures(failure) {
  const pictures = pictureCache.get(failure) ?? makePictures(failure, ["shared", "expected", "actual", "diff"]);
  pictureCache.delete(failure);
  pictureCache.set(failure, pictures);
  let npixels = 0;
  [...pictureCache].reverse().forEach(([cached, old], age) => {
    npixels += 3 * cached.size.width * cached.size.height;
    if (age < 2 || (age < CACHED_FAILURES_MAX && npixels <= CACHED_PIXELS_MAX)) return;
    pictureCache.delete(cached);
    old.then(closePictures);
  });
  return pictures;
}
