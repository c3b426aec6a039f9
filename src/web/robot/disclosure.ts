import { createContext } from 'preact';
import { useContext } from 'preact/hooks';

/** What the page may disclose. An event can hide either, for its teams to discover. */
export interface DisclosureFlags {
  /** What the instructions and the coloured squares do. */
  readonly rules: boolean;
  /** Which holes make which instruction. Without it a card is only holes and bits. */
  readonly legend: boolean;
}

export const DisclosureContext = createContext<DisclosureFlags>({ rules: true, legend: true });

/** An explanation of a slot's effect discloses both, so `canExplain` requires both flags. */
export function useDisclosure(): DisclosureFlags & { readonly canExplain: boolean } {
  const { rules, legend } = useContext(DisclosureContext);
  return { rules, legend, canExplain: rules && legend };
}
