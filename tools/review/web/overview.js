// Every failure as a card: expected and actual, cropped to the change. A card is painted when it
// comes into sight, one at a time, so the number of failures does not matter.

const PREVIEW_SCALE_MIN = 0.25;
const PREVIEW_SCALE_MAX = 4;
const PREVIEW_HEIGHT = 112; // as in layout.css

const overview = { watcher: null, failureOf: new Map(), waiting: new Set(), painting: false };

// A row that crashed has only its golden, which would look healthy. Its card gives the message.
const hasPreviews = (failure) => failure.hasPictures && failure.category !== "trouble";

function cardOf(failure) {
  const previews = element("div", { className: "previews" });
  if (!hasPreviews(failure)) previews.append(element("pre", {}, failure.message));
  const more = failure.changes[0]?.text && !failure.sentence && failure.totalChanges > 1 ? `${counted(failure.totalChanges, "change")}: ` : "";
  failure.card = itemFor(failure, "card", openCard);
  failure.card.append(
    element("div", { className: "caption" }, ...captionOf(failure)),
    element("p", { title: failure.headline }, more, ...withSwatches(failure.headline)),
    previews);
  overview.failureOf.set(failure.card, failure);
  return failure.card;
}

function buildOverview() {
  if (overview.watcher) return;
  for (const group of groups) $("overview").append(groupSection(group, cardOf));
  overview.watcher = new IntersectionObserver(noticeCards, { root: $("overview"), rootMargin: "200px" });
  watchCards();
  showListed();
}

// Each card is painted again when it is next seen.
function watchCards() {
  if (!overview.watcher) return;
  overview.watcher.disconnect();
  for (const failure of failures) if (hasPreviews(failure)) overview.watcher.observe(failure.card);
}

async function noticeCards(entries) {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) overview.waiting.add(target);
    else overview.waiting.delete(target);
  }
  if (overview.painting) return;
  overview.painting = true;
  for (const card of overview.waiting) {
    await paintCard(overview.failureOf.get(card));
    overview.waiting.delete(card);
  }
  overview.painting = false;
}

async function paintCard(failure) {
  const parts = [failure.category === "stale-variant" && failure.suffixes.shared ? "shared" : "expected", "actual"];
  const pictures = await makePictures(failure, parts);
  const width = failure.card.clientWidth;
  if (width > 0) {
    const room = { width: ((width - 3) / 2) * devicePixelRatio, height: PREVIEW_HEIGHT * devicePixelRatio };
    const size = sizeOfAll(Object.values(pictures));
    const side = (part) => element("figure", {}, element("figcaption", {}, partLabel(failure, part)),
      pictures[part] ? preview(failure, part, pictures[part], size, room) : element("span", {}, "none"));
    failure.card.lastChild.replaceChildren(...parts.map(side));
    overview.watcher.unobserve(failure.card);
  }
  closePictures(pictures);
}

function preview(failure, part, picture, size, room) {
  const canvas = element("canvas", room);
  const context = canvas.getContext("2d");
  // Pictures of two sizes are shown whole, unless that would leave nothing to see.
  const tooSmall = failure.changes.length > 0 && fitScale(size, room) < PREVIEW_SCALE_MIN * devicePixelRatio;
  const box = failure.result.box ?? (tooSmall ? boxRound(failure.changes.map((change) => change.box)) : null);
  const subject = box ? withContext(box, size, 6) : wholeOf(size);
  const camera = cameraOn(subject, size, canvas, PREVIEW_SCALE_MAX * devicePixelRatio);
  paintPicture(context, picture, camera);
  // Past inserted rows, a change's box does not hold for the golden.
  if (failure.lineup && part !== "actual") return canvas;
  // Only what is easily missed needs a ring here: what is tiny, or lies among noise.
  const noisy = failure.changes.some(isNoise);
  const boxes = failure.changes.filter((change) => !isNoise(change)).map((change) => change.box);
  paintOutlines(context, boxes.filter((one) => noisy || Math.max(one.width, one.height) * camera.scale < 10), camera, null, 14);
  return canvas;
}
