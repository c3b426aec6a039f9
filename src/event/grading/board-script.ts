// Runs in an event's board: it paginates the table, and polls the file for changes with no reload.
// A file: page may not fetch, so it loads a copy of itself in a hidden frame, which posts back its content.
// The keys of that message are fixed, since a page that an earlier release wrote may still be open.
export const BOARD_SCRIPT = `
const [POLL_MS, PAGE_MS, STALE_MS] = [500, 8000, 10000];
const getElement = (selector) => document.querySelector(selector);
const getHeight = (element) => element?.getBoundingClientRect().height ?? 0;
let content = {
  title: document.title,
  sizes: document.body.getAttribute('style'),
  main: getElement('main').innerHTML,
  updated: getElement('#updated').outerHTML,
};
let pageIndex = 0;
let pageTimer;

function paginateRows() {
  const rows = [...document.querySelectorAll('tbody tr')];
  for (const row of rows) row.classList.remove('away');
  const top = getElement('tbody').getBoundingClientRect().top + scrollY;
  const maxHeight = innerHeight - top - getHeight(getElement('tfoot')) - getHeight(getElement('footer'));
  let [pageCount, usedHeight] = [1, 0];
  const pageIndices = rows.map(getHeight).map((height) => {
    if (usedHeight > 0 && usedHeight + height > maxHeight) [pageCount, usedHeight] = [pageCount + 1, 0];
    usedHeight += height;
    return pageCount - 1;
  });
  pageIndex = (pageIndex + pageCount) % pageCount;
  rows.forEach((row, i) => row.classList.toggle('away', pageIndices[i] !== pageIndex));
  getElement('#page').textContent = pageCount > 1 ? 'Page ' + (pageIndex + 1) + ' of ' + pageCount : '';
}

function advancePage(offset) {
  pageIndex += offset;
  paginateRows();
  clearTimeout(pageTimer);
  pageTimer = setTimeout(advancePage, PAGE_MS, 1);
}

function startPolling() {
  let [frame, requestedAt, updatedAt] = [null, 0, Date.now()];
  addEventListener('message', ({ source, data }) => {
    if (source !== frame?.contentWindow) return;
    requestedAt = 0;
    if (data.updated !== content.updated) {
      updatedAt = Date.now();
      getElement('#updated').outerHTML = data.updated;
    }
    if (data.main !== content.main || data.sizes !== content.sizes) {
      document.title = data.title;
      document.body.setAttribute('style', data.sizes);
      getElement('main').innerHTML = data.main;
      paginateRows();
    }
    content = data;
  });
  setInterval(() => {
    const isWatching = getElement('#updated').dataset.watch === 'on';
    document.body.classList.toggle('silent', isWatching && Date.now() - updatedAt > STALE_MS);
    // The timeout allows for a slow drive. A missing file never responds, so the request is retried.
    if (Date.now() - requestedAt < 6 * POLL_MS) return;
    requestedAt = Date.now();
    frame?.remove();
    frame = Object.assign(document.createElement('iframe'), { hidden: true, src: '?copy=' + requestedAt });
    document.body.append(frame);
  }, POLL_MS);
}

if (location.search.startsWith('?copy=') && parent !== window) parent.postMessage(content, '*');
else {
  advancePage(0);
  addEventListener('resize', paginateRows);
  addEventListener('keydown', ({ key }) => {
    const offset = { ArrowRight: 1, PageDown: 1, ' ': 1, ArrowLeft: -1, PageUp: -1 }[key];
    if (offset) advancePage(offset);
  });
  if (getElement('#updated').dataset.watch) startPolling();
}
`;
