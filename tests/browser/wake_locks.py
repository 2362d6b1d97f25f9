"""A headless browser has no screen to keep on, so pages are given a lock that counts its holders."""

COUNT_WAKE_LOCKS = """
window.wakeLocks = 0;
navigator.wakeLock.request = async () => (wakeLocks++, { release: async () => wakeLocks-- });
"""
