const element = document.querySelector('canvas');
element.width = element.clientWidth;
element.height = element.clientHeight;
const canvas = element.transferControlToOffscreen();

const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
worker.postMessage(canvas, [canvas]);
