import { useLayoutEffect, useRef } from "preact/hooks";

/** The attributes of a list that stays scrolled to its end, unless its reader has gone back in it. */
export function useFollowing(changes: unknown[], insist = false) {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const follow = () => following.current && ref.current?.scrollTo(0, ref.current.scrollHeight);
  useLayoutEffect(() => {
    following.current ||= insist;
    follow();
  }, changes);
  useLayoutEffect(() => {
    // Words may arrive after their line, and the list shrinks when something opens beside it.
    const [resized, rewritten] = [new ResizeObserver(follow), new MutationObserver(follow)];
    resized.observe(ref.current as Element);
    rewritten.observe(ref.current as Element, { childList: true, subtree: true });
    return () => {
      resized.disconnect();
      rewritten.disconnect();
    };
  }, []);
  const onScroll = ({ currentTarget: view }: { currentTarget: HTMLElement }) => {
    following.current = view.scrollHeight - view.scrollTop - view.clientHeight < 40;
  };
  return { ref, onScroll };
}
