// Lists the text on a page that is cut off, or that lies on other text. Closed parts are left out.
(() => {
  const SLACK = 1.5, faults = [], boxes = [];
  const where = (element) => element.closest("[data-case]")?.dataset.case ?? "page";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement, text = node.data.trim().slice(0, 40);
    if (!text || element.closest("script, noscript, title, select")) continue;
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    if (element.closest("details:not([open]) > :not(summary)")) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    // Firefox measures a range in a scaled drawing too wide, so there the element is measured.
    const measured = element.ownerSVGElement && !element.children.length ? element : range;
    const lines = [...measured.getClientRects()].filter((line) => line.width > 0);
    if (lines.length > 1 && element.closest("button")) faults.push(`${where(element)}: "${text}" wraps`);
    for (const line of lines) {
      // A line's box is taller than its letters.
      const margin = line.height / 5;
      const box = { left: line.left, right: line.right, top: line.top + margin, bottom: line.bottom - margin };
      let reachable = false;
      for (let frame = element; frame; frame = frame.parentElement) {
        const style = getComputedStyle(frame), isPage = frame === document.documentElement;
        if (!isPage && (style.overflowX === "visible" || frame.ownerSVGElement)) continue;
        const edge = frame.getBoundingClientRect();
        reachable ||= /auto|scroll/.test(style.overflowX) || style.textOverflow === "ellipsis";
        const beyond = Math.max(edge.left - box.left, box.right - edge.right, edge.top - box.top, box.bottom - edge.bottom);
        if (!reachable && beyond > SLACK) faults.push(`${where(element)}: "${text}" is cut off`);
        for (const side of ["left", "top"]) box[side] = Math.max(box[side], edge[side]);
        for (const side of ["right", "bottom"]) box[side] = Math.min(box[side], edge[side]);
      }
      boxes.push({ ...box, node, text, place: where(element) });
    }
  }
  boxes.sort((a, b) => a.top - b.top);
  boxes.forEach((a, n) => {
    for (let m = n + 1; m < boxes.length && boxes[m].top < a.bottom - SLACK; m++) {
      const b = boxes[m], across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      if (across > SLACK && b.bottom - b.top > SLACK && a.node !== b.node)
        faults.push(`${a.place}: "${a.text}" overlaps "${b.text}"`);
    }
  });
  return [...new Set(faults)];
})()
