// Follows an element's size in device pixels, so that its canvas is never resampled.

/** @typedef {{width: number, height: number, ratio: number}} Size */

/**
 * @param {Element} element
 * @param {(size: Size) => void} onChange
 */
export function watchSize(element, onChange) {
  const observer = new ResizeObserver(([{ contentRect, devicePixelContentBoxSize }]) => {
    const ratio = devicePixelRatio;
    /**
     * The browser's own count allows for snapping to pixels. Safari has none, and device emulation
     * gives a wrong one.
     * @type {(length: number, count?: number) => number}
     */
    const pixels = (length, count = NaN) =>
      Math.abs(count - length * ratio) <= 1 ? count : Math.round(length * ratio);
    const box = devicePixelContentBoxSize?.[0];
    const width = pixels(contentRect.width, box?.inlineSize);
    const height = pixels(contentRect.height, box?.blockSize);
    if (width > 0 && height > 0) onChange({ width, height, ratio });
  });

  const hasDeviceBox = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
  // The ratio changes with the zoom, and on the way to another monitor.
  const observe = () => {
    observer.disconnect();
    observer.observe(element, { box: hasDeviceBox ? 'device-pixel-content-box' : 'content-box' });
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', observe, { once: true });
  };
  observe();
}
