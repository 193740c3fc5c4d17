// Every failure as a card: expected and actual, cropped to the change. A card is painted when it
// comes into sight, one at a time, so the number of failures does not matter.

const PREVIEW_SCALE_MAX = 4;

const overview = { watcher: null, failureOf: new Map(), waiting: new Set(), painting: false };

function cardOf(failure) {
  const previews = element("div", { className: "previews" });
  if (!failure.hasPictures) previews.append(element("pre", {}, failure.message || failure.sentence));
  const caption = element("div", { className: "caption" }, ...captionOf(failure));
  failure.card = element("div", { className: "card", title: failure.sentence }, caption, previews);
  failure.card.onclick = (event) => {
    event.preventDefault();
    choose(failure, "side");
  };
  overview.failureOf.set(failure.card, failure);
  return failure.card;
}

function buildOverview() {
  if (overview.watcher) return;
  $("overview").append(...groups.map((group) => groupSection(group, cardOf)));
  overview.watcher = new IntersectionObserver(noticeCards, { root: $("overview"), rootMargin: "200px" });
  watchCards();
  showListed();
}

// Each card is painted again when it is next seen.
function watchCards() {
  if (!overview.watcher) return;
  overview.watcher.disconnect();
  for (const failure of failures) if (failure.hasPictures) overview.watcher.observe(failure.card);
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
  const pictures = await makePictures(failure, ["expected", "actual"]);
  const all = Object.values(pictures);
  const width = failure.card.clientWidth;
  if (width > 0) {
    const room = { width: ((width + 3) / all.length - 3) * devicePixelRatio, height: 113 * devicePixelRatio };
    const size = failure.size.width > 0 ? failure.size : all[0];
    failure.card.lastChild.replaceChildren(...all.map((picture) => preview(failure, picture, size, room)));
    overview.watcher.unobserve(failure.card);
  }
  closePictures(pictures);
}

function preview(failure, picture, size, room) {
  const canvas = element("canvas", room);
  const context = canvas.getContext("2d");
  const { box } = failure.result;
  const subject = box ? withContext(box, size, 6) : wholeOf(size);
  const camera = cameraOn(subject, size, canvas, PREVIEW_SCALE_MAX * devicePixelRatio);
  paintPicture(context, picture, camera);
  // Only what is too small to notice needs a ring here.
  const small = failure.regions.filter((region) => Math.max(region.width, region.height) * camera.scale < 10);
  paintOutlines(context, small, camera, null, 14);
  return canvas;
}
