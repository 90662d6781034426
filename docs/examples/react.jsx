import { StrictMode, useEffect, useRef } from 'react';
import { createRoot } from 'react-dom/client';
import { createEngine } from 'swaywood';

function Forest({ look }) {
  const holder = useRef(null);
  useEffect(() => {
    // A canvas of its own for each mount, since one engine may still be starting as the next begins.
    const canvas = holder.current.appendChild(document.createElement('canvas'));
    const starting = createEngine({
      canvas,
      autoResize: true,
      scene: { look, forest: { count: 100_000 } },
    });
    let isMounted = true;
    starting.then((engine) => isMounted && engine.play());
    return () => {
      isMounted = false;
      canvas.remove();
      starting.then((engine) => engine.destroy());
    };
  }, [look]);
  return <div ref={holder} />;
}

// In development, StrictMode mounts everything twice.
createRoot(document.querySelector('#root')).render(
  <StrictMode>
    <Forest look="noon" />
  </StrictMode>,
);
