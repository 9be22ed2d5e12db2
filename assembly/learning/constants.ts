/** Support vectors are stored in blocks of this many, dimension by dimension, so that each lane holds one vector. */
export const SVM_BLOCK = 16;
