/** What the player reads when the server says no. Every refusal, by socket or HTTP, is worded here. */
export const refusalText = ({ text }: { text: string }): string => text;
