<#import "/parts/html.ftlh" as layout>
<#assign text = t("order-shipped.text", order.number)>
<@layout.page title=t("order-shipped.title") preview=text name=order.customerName! number=order.number>
<p>${text}</p>
<@layout.banner order.number t("order.status") t("order-shipped.status" + complete?then("", ".part"))/>
<@layout.goods lines/>
<#if carrier?? || trackingNumber??>
<p><#if carrier??>${t("order-shipped.carrier", carrier)}<br></#if><#if trackingNumber??>${t("order-shipped.number", trackingNumber)}</#if></p>
</#if>
<#if trackingUrl??><@layout.button trackingUrl t("order-shipped.track")/></#if>
<#if !complete><p>${t("order-shipped.rest")}</p></#if>
<@layout.address order.address/>
</@layout.page>
