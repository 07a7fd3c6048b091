// Where an order goes, as fields of its Edit form.

import { Form, Input } from "antd";

import type { PlaceInput } from "../../generated/graphql";
import { FieldRow, t, TextField } from "../../kit";
import type { Order } from "./order";

export interface PlaceValues extends Omit<PlaceInput, "location"> {
  /** Longitude and latitude, in the order in which Amap writes them. */
  location: string;
}

const point = /^\s*(?:(-?\d{1,3}\.\d+)\s*[,，\s]\s*(-?\d{1,2}\.\d+))?\s*$/;

export function placeValuesOf({ address }: Order): PlaceValues | undefined {
  if (!address) return undefined;
  const { province, city, district, detail, location: at } = address;
  return { province, city, district, detail, location: at ? [at.lng, at.lat].join(", ") : "" };
}

export function placeInputOf({ location, ...address }: PlaceValues): PlaceInput {
  const [, lng, lat] = point.exec(location) ?? [];
  return { ...address, location: lng && lat ? { lng: Number(lng), lat: Number(lat) } : null };
}

export function isSamePlace(a: PlaceValues, b: PlaceValues) {
  return (["province", "city", "district", "detail", "location"] as const).every((name) => a[name] === b[name]);
}

/** A form's `sanityCheck` about a new address that has kept the old one's point. */
export function checkPlace(place: PlaceValues, before: PlaceValues) {
  if (!place.location || place.location !== before.location || isSamePlace(place, before)) return undefined;
  return t(
    "地址改了，地图位置没有改，骑手仍会导航到原处。",
    "The address has changed but its point has not, so the rider is still led to the old place.",
  );
}

export function PlaceFields() {
  return (
    <>
      <FieldRow minWidth={110}>
        <TextField name={["place", "province"]} label={t("省", "Province")} optional />
        <TextField name={["place", "city"]} label={t("市", "City")} optional />
        <TextField name={["place", "district"]} label={t("区", "District")} optional />
      </FieldRow>
      <TextField name={["place", "detail"]} label={t("详细地址", "Street and door")} />
      <Form.Item
        name={["place", "location"]}
        label={t("地图位置", "Point on the map")}
        rules={[
          {
            pattern: point,
            message: t(
              "请输入经度和纬度，如 121.4812, 31.2226",
              "Type longitude and latitude, such as 121.4812, 31.2226.",
            ),
          },
        ]}
        extra={t(
          "骑手按这个位置导航。换了楼就请一并修改。",
          "The rider navigates to this point. Change it too if the building is another.",
        )}
      >
        <Input autoComplete="off" />
      </Form.Item>
    </>
  );
}
