import { inflateSync } from 'node:zlib';

const bytesOf = (base64) => new Uint8Array(inflateSync(Buffer.from(base64, 'base64')));

/**
 * The files of a database with pages of 512 bytes, copied while SQLite had it open. Its table `products` had the
 * prices 1 to 3 at the last checkpoint. The log then holds a commit that adds 4 to 60, a commit that changes 1 to 99,
 * frames of an unfinished transaction, and frames from before the checkpoint.
 */
export const OPEN_DATABASE = {
  database: bytesOf(`
    eNoLDvTJLElVSMsvyk0sUTBmYGJgYmJwUFBgYAAyIRgGGIGYBY1PCDAx6CUz8oIUM25mAKJRQDnwZmQTl5VlzC5JTMpJLSjKTylN
    LimG0UzOQa6OIa4KIY5OPq4KMFGNvMTcVIWS1IoSHaBYZnKqQmZeSWp6apEmKG6YGR8wMH5jfA2kRsEwA5zMzOKMIamJCsbMnExQ
    phETByOzOCeIaQgApmMqVQ==`),
  log: bytesOf(`
    eNrt2Ql0VNUZwPHvywZz38cStgRCIJCwb29fWBNCIEACAcKOSghh3wk7gvfWWsXaWtywblRxa91R61a1reJSrVTRqqVKqVoKKipo
    bdG2LzD3k56jxy5HTlvnHQ75/ybJDMl87943TLA5S0Gf/bkAaRAfeKDy8BMTLmi77KoHqo7tuvWeIw23NXxC35557OVNNeqlPRPG
    VcyvryuYs3TF4pr6Aif+7rQ0KC4ogBN3lAGfHfg5/rIjDfrWYpOGL8adEP9JHf/5MRqzcvLzcWF9zaxFdctWLJ29qrZ+pf6YVjq+
    rKS6rKC6ZGhFWYG+tfuSmsV1BfV1a+t7x7fNr60rmL+kvm5u3YoeyeeZ52Jf4Yyjn5Z0y848/pwda/hUxokPqePrc6QXNfx18lwM
    z79ky5ad9F7DuVwE0wA/wkO4D1/Ep/ERvBtvxqtxK56D63EJzsJJOAoHo41dsR02xTT4CA7Ca/A87IIH4Da4Fi6FLbAJVsCc+I74
    EEXpbbG6rqbA8YtEoW6vUHTW7XYWnXQ7nUSBbrtAdNRtdRQddJsdRH6y7ShftNcdthd5uoM80U6330601e21Fbm63VyRo9vJEW10
    221Ea91Wa9FKt9lKtEy2FbUULXSHLUS27iBbNNftNxfNdHvNRFPdblPRRLfTRJBum4Sh2zKE0G2KRCI953hHiUTjZIaNE42SGTRK
    ZCXTz0pkJtPLTGQk081IpCfTSU+kJdNOa4zpOYnjj5HcAzL0XHTKvqbPHfOjdg1zkQv7AI/iAdyLu/ExvA9vwe14MZ6LG3EZzsYp
    WIHF6GJ3bI/NMQM+hrfjb/gfOcTA5G/ZNweKAcn2ogGiv+6wv4h0B5EIdfuhCHR7gfB1u77wdDuecHXbrnB0W46wdZu2sJLtRpYw
    dYem6Kc76Cf66vb7ij66vT6it263t+il2+kleuq2e4oeuq0eortus7vops+oqJvoqjvsKrroDrok1wuei4teXX7sQWPP3BPrxVSA
    qfghHsTXcQ8+hQ/jTrwJr8QL8Wxci4twJlZjOQ5EE4swFym+sDgKB2Av7IbH4D64BbbDxXAubIRlMJufkAQmp9OqTa0c/70rh75m
    1HNR9XLY8oVz1uw/MRdV//p6sQeehIfgDtgB2+DbcBbUwzyYAVWiPPmzBHa5GKHbGiGG6zaHizJ9DkdlYpjucJgo1R2UiqG6/aGi
    RLdXIop1u8ViiG5niBis2x4sBum2BqXWiy9dLzI/b51tmItCqP535+L2+Oriknit2ABLoCa+m+OHsTA9LznnwUJjAcNfYMxnePON
    eQx3njGX4cw15jDsOUYdw6ozZjPM2aI2+fNFUa2YpTucJWp0BzVipm5/pjhDt3eGOF23e7o4Tbdzmpih254hpuu2potpus1pYmqy
    w2iqmKI7nCIm6w4mi0m6/Uliom5voqjW7VaLCbqdCWK8bnu8GKfbGieqdJtVYqw+t6KxYozucIyo1B1UigrdfoUYrdsbLUbpdkeJ
    kbqdkfHTlfVFc1EA5YBH8C18BZ+JrzrvwutxG56Pm3B5PBWT42vOQfEOUohtMAGfwDvxFedz8CjcGU/ERXA2rIqvNidDOUkjPS/t
    xMIYwfkkBTOELSQTzADOI9mY6cO5JBsxPfgWySymC+eQzGQ68E2SGUwbziaZzrTgGyTTmCYokqhpRyBJAjOEs4zNesjsYLOxieFv
    Ms5keGcaGxnuRmMDw9lgrGfY6411DGudsZZhrjXWaFjRGmM1I1xtrGIEq4x6hl9vrGR4K40VDHeFsZzhLDeWMexlxlKGtdRYwjCX
    GIv5dIoWG4sY4aL46W/0RXORD5WA7+N+fCFeLe7BG/CyeK1YhwtwerxSDMK+2DFeJxA+gN/Hq8TjcC/cGO8d58F6WBjvHJUn3RnJ
    7vr37odwE8luzABuJNmV6cMNJLswPbieZBHThR0kC5kOXEeyM9OGa0l2YlrwA5IFTBO2k+yo6UVwDckOzBCuJpnPDOAqku2ZPlxJ
    Mo/pwRUk2zFd+D7JtkwHLieZy7RhG8kcpgWXkWzDNOFSkq013QguIdmKGcLFJFsyA7iIZAumD1tJZjM9+B7J5kwXLiTZjOnAd0k2
    ZdrwHZJNmBZcQJKYZnwFAND4FMxFmX7MKIDHSQ5j+vAYyVKmBz8nOZTpws9IljAd+CnJYqYNj5IcwrTgEZKDmSY8THKQZhjBT0gO
    ZIbwEMkBzAAeJNmf6cMDJCOmB/eTDJku3EcyYDrwY5I+04Z7SXpMC+4h6TJNuJukoxlEsJOkzQzhLpIWM4A7SZpMH+4g2Y/pwe0k
    +zJduI1kH6YDt5LszbThFpK9mBb8iGRPpgk/JNmDz6EIbm54hXAK5mJW8jFt24f9JGuYHvyO5EymC/tInsF04HWSpzNteI3kaUwL
    fktyBtOEvSSna1oR/IbkNGYIr5KcygzgFZJTmD68THIy04Nfk5zEdOElkhOZDrxIspppwx6SE5gWvEByPNOE50mO0zQj+BXJKmYI
    u0mOZQbwHMkxTB9+SbKS6cGzJCuYLjxDcjTTgV+QHMW04WmSI5kWPEWynGnCkyRH8DkUwRMkhzND2NXwUv4UzMVm/S+KF+G/kdzE
    dOGvJM9kOvApyY1MGz4huYFpwTGS65km/IXkOs14Ef4zybXMED4muYYZwJ9Irmb68BHJVUwPPiRZz3ThKMmVTAeOkFzBtOEDksuZ
    FrxPchnThPdILtWML6oOk1zCDOFdkouZAbxDchHTh7dJLmR6cIjkAqYLB0nOZzrwR5LzmDYcIDmXacEfSM5hmvAWyTo+hyJ4k+Rs
    ZghvkKxlBvEzGr9M+OrnQum92g5dbE8qj+lgHql2TBvbkWrLtLAtqVymibmk9F5tBxHmkGrDDLENqdbMAFuTasX0sRWplkwPW5Jq
    wXSxBalspoPZpJozbWxOqhnTwmakmjJNbEpK79W2H2ETUsQMkUgZzAANUoLpoyCVYHqYINWY6WJjUo2YDjYilcW0MYtUJtPCTFIZ
    TBMzSKXzORRhOqk0ZohppJAZIJICpn/8LS46BXOh92rHcjAiFTJtDEkFTAsDUj7TRJ+U3qsdM0KPlMsM0SXlMAN0SNlMH21SFtND
    i5TJdNEk1Y/pYD9SfZk29iXVh2lhH1K9mSb2JqX3ajuKsBepnswQe5LqwQywB6nuTB+7k+rG9LAbqa5MF7uS6sJ0sAupIqaNRaQK
    mRYWkurMNLEzqU58DkXYiVQBM8QCUh2ZAXYk1YHpYwdS+UwP85Mj8FXPhd6rHdfGSaQmMi2cSKqaaWI1Kb1XO06EE0iNZ4Y4ntQ4
    ZoDjSFUxfawiNZbp4VhSY5gujiFVyXSwklQF08YKUqOZFo4mNYpp4ihSeq927AhHkipnhlhOagQzwBGkhjN9HE6qjOlhGalhTBeH
    kSplOlhKaijTxqGkSpgWlpAqZppYTGoIn0MRDiE1mBniYFKDmAEOIjWQ6eNAUgOYHg4g1Z/pYv/k+6lpByoP7+ribO2l9mYfevb5
    AWsa5iId9yXfN0u9w/j/dnz2v98ZX/S+2T/MxeFD15kH89o3Sc3F12Uu0v+pudjxUO3R2dsun5Sai9R6cfJcHOmy+4pec+4vTc1F
    ar04eS7erOi6441VpYnUXKTWi5PnYn3O1kfLzur/WmouUuvFyXPRf+/2heevfrdjai6+3uvF3wFNaA9v`),
  index: bytesOf(`
    eNqTeKTLAAJ6QMzIwMDECqRZgPh34a3J6Ve4d7/wfX88uFey4Af/iQOGhd29EiSqZ4ACkLr/SIABDQAAXcopqg==`),
};
