import { useEffect, useMemo, useState } from 'preact/hooks';

/** Whether a media query holds, as the window changes. */
export function useMediaQuery(query: string): boolean {
  const media = useMemo(() => matchMedia(query), [query]);
  const [matches, setMatches] = useState(media.matches);
  useEffect(() => {
    const handleChange = (): void => setMatches(media.matches);
    handleChange();
    media.addEventListener('change', handleChange);
    return () => media.removeEventListener('change', handleChange);
  }, [media]);
  return matches;
}
