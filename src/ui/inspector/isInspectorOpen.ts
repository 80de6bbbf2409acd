import { createStore } from '#streams/store';

/** Outside any page, so that the panel stays open through sign-in. */
export const isInspectorOpen = createStore(false);
